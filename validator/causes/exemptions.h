#pragma once

// Some documents tell two schemas apart without showing a break: one that used an undeclared name
// which is now declared, or a new enum value that tolerant clients put up with. They are left out
// of the question by editing both schemas, and what still differs then is a break.

#include <array>
#include <map>
#include <memory>
#include <unordered_set>
#include <utility>
#include <vector>

#include "validator/causes/site.h"

namespace semproof::causes {

class Exemptions {
 public:
  void add(Direction direction, compare::Edit edit) { edits_[direction].push_back(edit); }
  /// No edit is needed inside these two, so a view need not lower them again.
  void note_unchanged(const Shape& before, const Shape& after);
  void note_changed(const Site& site);
  /// Inside this site, the exemptions of an earlier pair hold.
  void borrow(const Site& site, const std::shared_ptr<Exemptions>& earlier);
  /// A union with so many branches that a search would be slow to see that only names are new.
  void note_long_union(const Site& site);

  /// `base` with the edits of a direction; `base` itself if there are none.
  compare::View view(compare::Session& session, compare::View base, Direction direction);

 private:
  using Edits = std::vector<compare::Edit>;

  void add_short_cuts(compare::Session& session, compare::View base, Direction direction,
                      const Edits& fixed, Edits& edits) const;

  std::array<Edits, 2> edits_;
  std::array<NodeList, 2> unchanged_;  ///< The old side's, and the new side's.
  std::unordered_set<const schema::Node*> changed_;
  std::vector<std::pair<const schema::Node*, std::shared_ptr<Exemptions>>> borrowed_;
  std::vector<std::pair<const schema::Node*, const schema::Node*>> long_unions_;
  std::map<std::pair<std::uint32_t, Direction>, compare::View> views_;
};

}  // namespace semproof::causes
