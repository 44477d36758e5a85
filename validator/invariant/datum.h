#pragma once

// The values that an expression works on. Private to this folder.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "validator/document/value.h"

namespace semproof::invariant {

/// The expression has no value for this input: a missing field, or a wrong type.
struct NoValue : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// CEL's types. No value here is a `uint` or `bytes`, but a rule may ask whether one is.
enum class Type : std::uint8_t {
  kNull,
  kBool,
  kInt,
  kUint,
  kDouble,
  kString,
  kBytes,
  kList,
  kMap,
  kType,
};

/// The type that CEL calls by this name: `string`, `null_type`.
std::optional<Type> type_named(std::string_view name);

/// A JSON value with its type in CEL. It points to a value or a list that must outlive it.
class Datum {
 public:
  /// Every number of a document is a double, however it is written: JSON writers drop the `.0`.
  explicit Datum(const Value& json);
  static Datum boolean(bool truth);
  static Datum integer(const Value& json);
  /// A double that is no exact decimal: a rounded quotient, an infinity or a NaN.
  static Datum rounded(double number);
  static Datum list(const std::vector<Datum>& items);
  static Datum type_value(Type named);

  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] bool is_number() const { return type_ == Type::kInt || type_ == Type::kDouble; }
  /// A type is also the string that JSON Schema names it by, so `type(x) == "number"` works.
  [[nodiscard]] Kind kind() const;
  /// Null for a rounded number, and for a list that the expression made.
  [[nodiscard]] const Value& json() const { return *json_; }
  [[nodiscard]] bool is_rounded() const { return rounded_.has_value(); }
  [[nodiscard]] double to_double() const;

  /// Of a list; zero for anything else.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Datum item(std::size_t index) const;

  /// CEL's `==`: 1 equals 1.0, a NaN equals nothing, and other types differ.
  [[nodiscard]] bool equals(const Datum& other) const;
  /// As a message shows it, in about `width` characters.
  [[nodiscard]] std::string describe(std::size_t width) const;

 private:
  Datum(Type type, const Value& json) : type_(type), json_(&json) {}
  [[nodiscard]] Value to_value() const;

  Type type_;
  Type named_ = Type::kNull;  ///< Of a type.
  const Value* json_;
  const std::vector<Datum>* items_ = nullptr;
  std::optional<double> rounded_;
};

}  // namespace semproof::invariant
