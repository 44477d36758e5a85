#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "validator/causes/shape.h"
#include "validator/compare/session.h"
#include "validator/finding/finding.h"

namespace semproof::causes {

/// Used as an index.
enum Direction : std::uint8_t { kNarrowing, kWidening };
inline constexpr std::array kDirections{kNarrowing, kWidening};

constexpr Direction opposite(Direction direction) {
  return direction == kNarrowing ? kWidening : kNarrowing;
}

/// From this many properties, branches or conditions on, a site is wide.
inline constexpr std::size_t kWideSite = 100;

/// How a site's value lies in the value of its parent.
struct Step {
  enum class To : std::uint8_t {
    kMember,       ///< The member `name`.
    kSomeMember,   ///< A member with its name in `names`.
    kSomeName,     ///< A member's name.
    kItem,         ///< The item at `index`.
    kSomeItem,     ///< An item from `index` on.
    kBranch,       ///< The same value, under a branch of a union.
    kConsequence,  ///< The same value, if it is in `when`.
  };
  To to = To::kBranch;
  std::string_view name{};
  compare::Term names{};
  std::size_t index = 0;
  compare::Term when{};
};

struct Precedent;

/// One place in a document, with what each side says of it.
struct Site {
  Site* parent = nullptr;
  Step step{};
  std::string noun{};  ///< "`mode`", "an item of `legs`".
  Shape before{};
  Shape after{};
  /// For a branch: the schemas around it that may declare or restrict its properties.
  NodeList around_before{};
  NodeList around_after{};
  /// Other schemas of the old side that may apply to this value; see company.h.
  NodeList company{};
  bool holds_other_members = false;
  /// For a branch of an API's union: whether it is surely one and the same on both sides. A client
  /// that has chosen it is hurt by a change to it, even if another branch takes the value.
  bool is_chosen = false;
  std::string_view selector{};  ///< For a branch: the discriminator that leads to it.
  compare::Term tag{};          ///< For a branch: the objects whose discriminator selects it.

  std::size_t number = 0;  ///< Its index among the survey's sites.
  std::size_t depth = 0;
  bool is_wide = false;
  compare::Term old_set{};
  compare::Term new_set{};
  /// Names that only the new side declares, and that the old one left wholly unconstrained.
  std::vector<std::string_view> fresh_names{};
  /// All that the new side declares, in its branches too. Filled when it is first needed.
  std::optional<std::unordered_set<std::string_view>> declared_after{};
  std::vector<Finding> remarks{};  ///< Findings that need no witness.
  std::vector<Site*> children{};
  /// Set if the same two shapes were reached before. That site stands for this one too.
  Site* original = nullptr;
  /// Set if all below was judged for an earlier pair.
  const Precedent* precedent = nullptr;

  std::array<bool, 2> explained{};
  bool is_broken = false;  ///< Whether a break was found here or below.
  bool finished = false;

  /// Whether it is about the same value as its parent.
  [[nodiscard]] bool is_branch() const {
    return parent != nullptr && (step.to == Step::To::kBranch || step.to == Step::To::kConsequence);
  }
  /// The side that accepts a witness of this direction.
  [[nodiscard]] const Shape& accepting(Direction direction) const {
    return direction == kNarrowing ? before : after;
  }
  [[nodiscard]] compare::Term accepted(Direction direction) const {
    return direction == kNarrowing ? old_set : new_set;
  }
};

}  // namespace semproof::causes
