#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "gates/traffic/probing/seed.h"
#include "validator/compare/session.h"
#include "validator/schema/node.h"

namespace semproof::probing {

/// Schemas that all apply to one value.
using Schemas = std::vector<const schema::Node*>;

/// Makes the values that a request's schemas allow. A value that a person might send is preferred,
/// since servers demand more than their documents say; the comparer's search gives the rest.
class Sampler {
 public:
  struct Wish {
    bool is_full = false;     ///< With every optional member, or with none.
    std::size_t variant = 0;  ///< Another number gives other values.
    std::size_t branch = 0;   ///< Which alternative of each `oneOf` and `anyOf`.
  };

  Value sample(const schema::Node& schema, std::string_view name, Wish wish);
  /// Tells a field what the schema says of the value at `pointer`: its choices, edges and limits.
  void describe(const schema::Node& schema, std::string_view pointer, Field& field);
  /// A value that the first schema allows and the second does not, if one is found.
  std::optional<Value> only_in(const schema::Node& first, const schema::Node& second);

 private:
  Value build(const Schemas& schemas, std::string_view name, Wish wish, std::size_t depth);
  Value build_scalar(const Schemas& parts, std::string_view name, std::size_t variant);
  compare::Term term_of(const Schemas& schemas);
  std::optional<Value> member_of(compare::Term term, const schema::Node* model);

  compare::Session session_{{.budget = 200'000}};
};

}  // namespace semproof::probing
