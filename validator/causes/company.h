#pragma once

// A name is new only if no schema of the old side declared it for that value. The walk reaches a
// value by one way, but other schemas may apply to it as well. Here `m.a` is declared:
//
//   {"properties": {"m": {}}, "oneOf": [{"properties": {"m": {"properties": {"a": {}}}}}, ...]}
//
// Those others are the site's company. The sibling branches of a union are not among them, nor is
// what applies only under a condition that excludes the site's own.

#include <array>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "validator/causes/site.h"

namespace semproof::causes {

class Survey;

/// Gives the children of one site their company.
class Company {
 public:
  Company(Survey& survey, const Site& parent) : survey_(survey), parent_(parent) {}

  NodeList of(const Site& child);

 private:
  /// What the parent's company, branches and conditions say of its members and items.
  struct Parts {
    std::unordered_map<std::string_view, NodeList> by_name;
    NodeList other_members;
    NodeList items;
  };
  /// A branch or a consequence of the parent, which applies to the values in `when`.
  struct Guarded {
    const schema::Node* schema = nullptr;
    compare::Term when;
  };
  struct Guards {
    using ByName = std::unordered_map<std::string_view, std::vector<Guarded>>;
    ByName branches;  ///< By the names that they declare.
    ByName consequences;
    NodeList always;        ///< The parent's own schemas, where they have members or items.
    compare::Term objects;  ///< Those that have what the parent requires.
  };

  const Parts& parts();
  const Guards& guards();
  NodeList of_part(const Site& child);
  NodeList of_branch(const Site& child);

  Survey& survey_;
  const Site& parent_;
  std::optional<Parts> parts_;
  std::optional<Guards> guards_;
};

}  // namespace semproof::causes
