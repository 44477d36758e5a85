#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "validator/document/document.h"

namespace semproof::seed {

struct Field {
  std::string name;
  Value definition{};
  std::string type{};
  std::string reference{};  ///< The object that it refers to, if it is a reference.
  bool multiple = false;
  bool needs_value = false;  ///< It is required, and has no default.
  std::vector<std::string> options{};
};

struct StateMachine {
  std::string field;
  Value transitions;
  bool refuses = true;  ///< Rather than warns.
};

/// Why the data engine would refuse a value.
struct Refusal {
  std::string_view code;
  std::string field;
  std::string message;
};

struct Object {
  std::string name{};
  std::vector<Field> fields{};  ///< The declared ones in order, then the injected ones.
  std::vector<StateMachine> machines{};
  std::size_t other_validations = 0;

  [[nodiscard]] const Field* field(std::string_view field_name) const;
  /// What is wrong with a new row, or with a patch to `stored`. Expressions pass.
  [[nodiscard]] std::vector<Refusal> refusals(const Value& row, const Value* stored) const;
};

using Objects = std::map<std::string, Object, std::less<>>;

/// Reads one definition, a list of them, or `{objects: [...]}`. Throws `InputError`.
Objects read_objects(const Document& document);

}  // namespace semproof::seed
