#pragma once

#include <cstdint>
#include <deque>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "validator/compare/logic/id_table.h"
#include "validator/document/number.h"
#include "validator/document/value.h"

namespace semproof::compare {

/// A JSON value in a pool of Constants. Two are equal as JSON exactly when their numbers are.
using Constant = std::uint32_t;

/// One member of an object.
struct Field {
  Constant name = 0;
  Constant value = 0;
};

/// Every value that the schemas mention or the search builds, each held once, so that candidates
/// share their parts. Views and references stay valid as long as the pool.
class Constants {
 public:
  static constexpr Constant kNull = 0;
  static constexpr Constant kFalse = 1;
  static constexpr Constant kTrue = 2;

  Constants();

  Constant of(const Value& value);
  Constant of_string(std::string_view text);
  Constant of_number(const Number& number);
  Constant of_items(std::span<const Constant> items);
  /// The names must be distinct.
  Constant of_fields(std::vector<Field> fields);
  /// An array that holds each of the values once, in ascending order, for `contains`.
  Constant set_of(std::vector<Constant> values);

  [[nodiscard]] Kind kind(Constant value) const { return entries_[value].kind; }
  /// The number of code points, items or members.
  [[nodiscard]] std::uint32_t size(Constant value) const { return entries_[value].size; }
  /// Roughly the length of its JSON text, which sharing can make astronomical. Saturates.
  [[nodiscard]] std::uint32_t weight(Constant value) const { return entries_[value].weight; }
  [[nodiscard]] std::uint32_t depth(Constant value) const { return entries_[value].depth; }

  [[nodiscard]] std::string_view text(Constant string) const;
  [[nodiscard]] const Number& number(Constant number) const;
  [[nodiscard]] std::span<const Constant> items(Constant array) const;
  /// Ordered by name, which is the order in which the names were first met.
  [[nodiscard]] std::span<const Field> fields(Constant object) const;
  [[nodiscard]] std::optional<Constant> find(Constant object, Constant name) const;
  [[nodiscard]] bool contains(Constant set, Constant value) const;

  [[nodiscard]] Value to_value(Constant value) const;

 private:
  struct Entry {
    const void* data = nullptr;
    std::uint32_t bytes = 0;
    std::uint32_t size = 0;
    std::uint32_t weight = 1;
    std::uint16_t depth = 0;
    Kind kind = Kind::kNull;
  };

  Constant intern(Kind kind, std::string_view bytes);
  void measure(Constant value);

  std::pmr::monotonic_buffer_resource arena_;
  std::deque<Number> numbers_;
  std::vector<Entry> entries_;
  IdTable table_;
};

}  // namespace semproof::compare
