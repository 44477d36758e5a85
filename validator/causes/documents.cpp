#include "validator/causes/documents.h"

namespace semproof::causes {

using compare::Term;

Term Documents::difference(const Site& site, Direction direction) {
  return session_.minus(site.accepted(direction), site.accepted(opposite(direction)));
}

Term Documents::enclose(const Step& step, Term value) {
  switch (step.to) {
    case Step::To::kMember:
      return session_.member(step.name, value);
    case Step::To::kSomeMember:
      return session_.some_member(step.names, value);
    case Step::To::kSomeName:
      return session_.some_member(value);
    case Step::To::kItem:
      return session_.item(step.index, value);
    case Step::To::kSomeItem:
      return session_.some_item(value, step.index);
    case Step::To::kConsequence:
      return session_.all({value, step.when});
    default:
      return value;
  }
}

const Site& Documents::anchor(const Site& site) {
  const Site* at = &site;
  while (!at->is_chosen && at->parent != nullptr) {
    at = at->parent;
  }
  return *at;
}

Term Documents::build(const Site& site, Term value, Direction direction, Scope scope,
                      bool with_tags) {
  const Site& top = anchor(site);
  bool is_above = false;
  for (const Site* at = &site;; at = at->parent) {
    if (at == &top && scope == Scope::kNotExempt) {
      value = session_.all({value, not_exempt(top, direction, survey_.view)});
    }
    if (at->parent == nullptr) {
      return value;
    }
    is_above = is_above || at == &top;
    value = enclose(at->step, with_tags ? session_.all({value, at->tag}) : value);
    value = session_.all(
        {value, is_above ? at->parent->accepted(direction) : difference(*at->parent, direction)});
  }
}

Term Documents::showing(const Site& site, Term value, Direction direction, Scope scope) {
  return build(site, value, direction, scope, false);
}

std::optional<Term> Documents::most_telling(const Site& site, Term value, Direction direction,
                                            Scope scope) {
  const Site& top = anchor(site);
  if (top.parent == nullptr) {
    return std::nullopt;
  }
  const Term tagged = build(site, value, direction, scope, true);
  return session_.same(top.tag, {})
             ? session_.all({tagged, difference(survey_.sites.front(), direction)})
             : tagged;
}

Term Documents::not_exempt(const Site& site, Direction direction, compare::View view) {
  if (direction == kNarrowing && survey_.options.strict) {
    return {};
  }
  const compare::View edited = survey_.exemptions->view(session_, view, direction);
  if (edited.index == view.index) {
    return {};
  }
  const Term before = survey_.set_under(edited, site.before, site.selector);
  return direction == kNarrowing
             ? before
             : session_.minus(survey_.set_under(edited, site.after, site.selector), before);
}

}  // namespace semproof::causes
