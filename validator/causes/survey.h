#pragma once

// The first half of judging a pair: both schemas are walked side by side, and each difference in
// their text becomes a Suspect. The walk proves nothing. A Suspect is reported only once a witness
// shows that it matters (proof.h), and a change that no Suspect explains is reported all the same.

#include <array>
#include <cstdint>
#include <deque>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "validator/causes/company.h"
#include "validator/causes/exemptions.h"
#include "validator/causes/judge.h"
#include "validator/causes/likeness.h"
#include "validator/causes/precedents.h"
#include "validator/causes/site.h"

namespace semproof::causes {

/// When a proven direction breaks someone.
enum class Standing : std::uint8_t {
  kByRole,
  kUnlessExempt,  ///< By role, if it also shows in documents that are not exempt.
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
  /// `precedents` may be null.
  Survey(compare::Session& session, Likeness& likeness, const Options& options,
         Precedents* precedents);

  /// Compares two schemas and all below them. There are no sites if they are written alike.
  void run(const schema::Node& before, const schema::Node& after);

  /// Whether the two are written alike, with all that they refer to.
  bool is_unchanged(const Shape& before, const Shape& after);
  /// Compares the site's two shapes and all below them, now or later.
  void visit(Site given);
  void descend(Site& parent, Step step, std::string noun, Shape before, Shape after);

  /// `selector` is that of the site to which the shape belongs.
  compare::Term set_of(const Shape& shape, std::string_view selector = {});
  compare::Term set_under(compare::View reading, const Shape& shape, std::string_view selector);
  /// A finding at the first of these keywords that the new side has, else at the new side itself.
  /// `detail` tells this cause from others of its rule.
  static Finding finding(const Rule& rule, const Site& site,
                         std::initializer_list<std::string_view> keywords, std::string message,
                         std::string_view detail);
  Suspect& suspect(Site& site, Finding finding);

  [[nodiscard]] bool is_in_api() const { return options.view != View::kDocument; }
  /// Whether those who read the value put up with new enum values and branches.
  [[nodiscard]] bool tolerates() const { return options.tolerant && options.role == Role::kOutput; }

  compare::Session& session;
  const Options& options;
  /// In an API, its unions may overlap.
  compare::View view;
  Precedents* precedents;
  std::deque<Site> sites;
  std::deque<Suspect> suspects;
  std::shared_ptr<Exemptions> exemptions = std::make_shared<Exemptions>();

 private:
  void expand(Site& site);

  Likeness& likeness_;
  std::map<std::tuple<NodeList, NodeList, NodeList>, Site*> visited_;
  std::deque<Site*> put_off_;
  unsigned nesting_ = 0;
  Company* company_ = nullptr;  ///< Of the site that is being expanded.
};

compare::Access access_of(View view);

/// Whether a change in this direction breaks those who rely on a schema in this role.
constexpr bool breaks(Direction direction, Role role) {
  return role == Role::kBoth || (direction == kNarrowing) == (role == Role::kInput);
}

/// Sets a finding's effect, `breaking` and severity, and raises its level to match.
void weigh(Finding& finding, Direction direction, bool breaking, Role role);

// Each of these looks at one aspect of a site.
void compare_annotations(Survey& survey, Site& site);
void compare_wording(Survey& survey, Site& site);
void compare_unread_keywords(Survey& survey, Site& site);
void compare_formats(Survey& survey, Site& site);
void compare_types_and_values(Survey& survey, Site& site);
void compare_limits(Survey& survey, Site& site);
void compare_properties(Survey& survey, Site& site);
void compare_alternatives(Survey& survey, Site& site);
void compare_conditions(Survey& survey, Site& site);

}  // namespace semproof::causes
