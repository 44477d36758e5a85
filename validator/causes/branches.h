#pragma once

// Pairs the branches of two unions. A wrong pairing costs clarity, and only a sure one can make a
// break that the whole unions do not show.

#include <array>
#include <map>
#include <string_view>
#include <vector>

#include "validator/causes/shape.h"
#include "validator/compare/session.h"

namespace semproof::causes {

struct Branch {
  Shape shape;
  compare::Term set;
  schema::Types types = 0;
  /// Whether it is no branch but a whole schema, which stands against a bare union.
  bool is_whole = false;
  bool paired = false;
  // The rest is known only of a branch that has no equal on the other side.
  bool lists_values = false;
  std::vector<std::string_view> names{};            ///< Sorted.
  std::map<std::string_view, const Value*> tags{};  ///< Properties that have one value.
  std::string_view label{};                         ///< The name of its component, or its title.
};

struct BranchPair {
  enum class Basis : std::uint8_t {
    kGuessed,
    kUnrivalled,  ///< No branch that is left over resembles either as much.
    kNamed,       ///< They alone have this label.
    kEqual,
  };
  Branch* before = nullptr;
  Branch* after = nullptr;
  Basis basis = Basis::kGuessed;
};

/// Takes time in proportion to the number of branches.
std::vector<BranchPair> pair_branches(const compare::Session& session,
                                      std::array<std::vector<Branch>, 2>& sides);

}  // namespace semproof::causes
