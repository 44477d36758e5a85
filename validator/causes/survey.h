#pragma once

// The first half of judging a pair: both schemas are walked side by side, and each difference in
// their text becomes a Suspect. The walk proves nothing. A Suspect is reported only once a witness
// shows that it matters (proof.h), and a change that no Suspect explains is reported all the same.

#include <array>
#include <cstdint>
#include <deque>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "validator/causes/judge.h"
#include "validator/causes/likeness.h"
#include "validator/causes/shape.h"
#include "validator/compare/session.h"

namespace semproof::causes {

/// Used as an index.
enum Direction : std::uint8_t { kNarrowing, kWidening };
inline constexpr std::array kDirections{kNarrowing, kWidening};

/// How a site's value lies in the value of its parent.
struct Step {
  enum class To : std::uint8_t {
    kMember,      ///< The member `name`.
    kSomeMember,  ///< A member with its name in `names`.
    kSomeName,    ///< A member's name.
    kItem,        ///< The item at `index`.
    kSomeItem,    ///< An item from `index` on.
    kBranch,      ///< The same value.
  };
  To to = To::kBranch;
  std::string_view name{};
  compare::Term names{};
  std::size_t index = 0;
};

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
  bool holds_other_members = false;

  compare::Term old_set{};
  compare::Term new_set{};
  /// Names that only the new side declares, and that the old one left wholly unconstrained.
  std::vector<std::string_view> fresh_names{};
  /// Sites that were reached again from here, and stand for those places too.
  std::vector<const Site*> repeats{};
  std::array<bool, 2> explained{};
  bool finished = false;

  [[nodiscard]] bool is_branch() const { return parent != nullptr && step.to == Step::To::kBranch; }
};

/// When a proven direction breaks someone.
enum class Standing : std::uint8_t {
  kByRole,
  kUnlessNewNames,  ///< By role, if it also shows in documents that use no newly declared name.
  kNever,
  kAlways,
};

struct Claim {
  compare::Term probe{};  ///< The values at the site that would show it.
  Standing standing = Standing::kByRole;
  std::string_view member{};  ///< The member that a reader of the witness should see first.
};

struct Suspect {
  Site* site;
  Finding finding;
  std::array<std::optional<Claim>, 2> claims{};
  /// Set if it is a change even where no document can tell, as a declaration is.
  std::optional<Direction> without_witness{};
  /// A listed number that only its spelling sets apart: draft 4 takes `2.0` for no integer.
  const Value* spelling = nullptr;
};

class Survey {
 public:
  Survey(compare::Session& session, Likeness& likeness, const Options& options);

  /// Whether the two are written alike, with all that they refer to.
  bool is_unchanged(const Shape& before, const Shape& after);
  /// Compares the site's two shapes and all below them.
  void visit(Site given);
  void descend(Site& parent, Step step, std::string noun, Shape before, Shape after);

  compare::Term set_of(const Shape& shape);
  /// A finding at the first of these keywords that the new side has, else at the new side itself.
  /// `detail` tells this cause from others of its rule.
  static Finding finding(const Rule& rule, const Site& site,
                         std::initializer_list<std::string_view> keywords, std::string message,
                         std::string_view detail);
  Suspect& suspect(Site& site, Finding finding);
  /// Makes the fresh names of a site exempt wherever `before` applies.
  void exempt(const Site& site, const Shape& before);

  compare::Session& session;
  const Options& options;
  compare::View view;
  std::deque<Site> sites;
  std::vector<Site*> inner_first;
  std::deque<Suspect> suspects;
  std::vector<Finding> remarks;  ///< Findings that need no witness.
  /// For each direction, what leaves newly declared names out of the question.
  std::array<std::vector<compare::NameEdit>, 2> edits;

 private:
  Likeness& likeness_;
  std::map<std::pair<NodeList, NodeList>, const Site*> visited_;
  unsigned depth_ = 0;
};

/// Whether a change in this direction breaks those who rely on a schema in this role.
constexpr bool breaks(Direction direction, Role role) {
  return role == Role::kBoth || (direction == kNarrowing) == (role == Role::kInput);
}

/// Sets a finding's effect, `breaking` and severity, and raises its level to match.
void weigh(Finding& finding, Direction direction, bool breaking, Role role);

// Each of these looks at one aspect of a site.
void compare_annotations(Survey& survey, const Site& site);
void compare_formats(Survey& survey, const Site& site);
void compare_types_and_values(Survey& survey, Site& site);
void compare_limits(Survey& survey, Site& site);
void compare_properties(Survey& survey, Site& site);
void compare_alternatives(Survey& survey, Site& site);
void compare_conditions(Survey& survey, Site& site);

}  // namespace semproof::causes
