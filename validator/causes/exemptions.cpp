#include "validator/causes/exemptions.h"

#include "validator/base/sequence.h"

namespace semproof::causes {
namespace {

using compare::Edit;

Edit replacement(const schema::Node* schema, compare::Term values) {
  return {.action = Edit::Action::kReplace, .schema = schema, .values = values};
}

}  // namespace

void Exemptions::note_unchanged(const Shape& before, const Shape& after) {
  append(unchanged_[0], before.heads());
  append(unchanged_[1], after.heads());
}

void Exemptions::note_changed(const Site& site) {
  changed_.insert(site.before.heads().begin(), site.before.heads().end());
  changed_.insert(site.after.heads().begin(), site.after.heads().end());
}

void Exemptions::borrow(const Site& site, const std::shared_ptr<Exemptions>& earlier) {
  for (const Shape* shape : {&site.before, &site.after}) {
    for (const schema::Node* head : shape->heads()) {
      borrowed_.emplace_back(head, earlier);
    }
  }
}

void Exemptions::note_long_union(const Site& site) {
  if (site.before.heads().size() == 1 && site.after.heads().size() == 1 && !site.is_branch()) {
    long_unions_.emplace_back(site.before.heads().front(), site.after.heads().front());
  }
}

// If a union without its new names is the old one to the letter, then every value on which the two
// differ uses a new name. So only the values on which they agree are in question.
void Exemptions::add_short_cuts(compare::Session& session, compare::View base, Direction direction,
                                const Edits& fixed, Edits& edits) const {
  Edits untyping = edits_[kWidening];
  std::erase_if(untyping, [](const Edit& edit) { return edit.action != Edit::Action::kUntype; });
  if (untyping.empty() || long_unions_.empty()) {
    return;
  }
  append(untyping, fixed);
  const compare::View untyped = session.edited(base, untyping);
  for (const auto& [before, after] : long_unions_) {
    const compare::Term old_set = session.of(*before, base);
    if (session.same(old_set, session.of(*after, untyped))) {
      const compare::Term both = session.all({old_set, session.of(*after, base)});
      edits.push_back(replacement(before, direction == kNarrowing ? both : old_set));
      edits.push_back(replacement(after, both));
    }
  }
}

compare::View Exemptions::view(compare::Session& session, compare::View base, Direction direction) {
  if (const auto known = views_.find({base.index, direction}); known != views_.end()) {
    return known->second;
  }
  Edits edits = edits_[direction];
  bool exempts = !edits.empty();
  for (const auto& [head, earlier] : borrowed_) {
    const compare::View inner = earlier->view(session, base, direction);
    exempts = exempts || inner.index != base.index;
    edits.push_back(replacement(head, session.of(*head, inner)));
  }
  if (exempts) {
    Edits fixed;
    for (const NodeList& side : unchanged_) {
      for (const schema::Node* head : side) {
        if (!changed_.contains(head)) {
          fixed.push_back(replacement(head, session.of(*head, base)));
        }
      }
    }
    add_short_cuts(session, base, direction, fixed, edits);
    append(edits, fixed);
  }
  return views_[{base.index, direction}] = exempts ? session.edited(base, edits) : base;
}

}  // namespace semproof::causes
