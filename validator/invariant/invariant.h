#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "validator/finding/finding.h"
#include "validator/invariant/expression.h"
#include "validator/schema/node.h"

namespace semproof::invariant {

inline constexpr std::string_view kKeyword = "x-invariants";

/// A promise that spans several fields.
struct Invariant {
  Expression rule;
  std::string message;  ///< May be empty.
  Location location;
};

/// Reads `[{rule, message}]`, which lies at `pointer` in `file`. Throws `InputError`.
std::vector<Invariant> read_invariants(const Value& list, std::string_view file,
                                       std::string_view pointer);

/// Nothing if the invariant holds. `where` is the place of `bindings.self`.
std::optional<Finding> check(const Invariant& invariant, const Bindings& bindings, Location where);

/// The `x-invariants` of a schema and of all that it reaches. Safe from many threads.
class SchemaInvariants {
 public:
  /// Throws `InputError` for a malformed one. The schema must be verified, and outlive this.
  explicit SchemaInvariants(const schema::Node& root);

  [[nodiscard]] bool empty() const { return by_list_.empty(); }
  /// Holds each part of a valid instance to the invariants of the subschemas that it satisfies.
  /// `bindings.self` is the instance, which lies in `file`.
  [[nodiscard]] std::vector<Finding> check(const Bindings& bindings, const std::string& file) const;

 private:
  const schema::Node* root_;
  std::map<const Value*, std::vector<Invariant>> by_list_;
};

}  // namespace semproof::invariant
