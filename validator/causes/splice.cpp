#include "validator/causes/splice.h"

#include "validator/evaluate/evaluate.h"

namespace semproof::causes {
namespace {

const schema::Node* model_of(const Shape& shape) {
  return shape.heads().empty() ? nullptr : shape.heads().front();
}

}  // namespace

bool Splicer::requires_many(const Site& site) {
  const auto [entry, added] = requires_many_.try_emplace(&site);
  if (added) {
    entry->second =
        std::max(site.before.required().size(), site.after.required().size()) >= kWideSite ||
        site.before.closure().size() >= kWideSite;
  }
  return entry->second;
}

Value Splicer::base(const Site& site, Direction direction) {
  const auto [entry, added] = bases_.try_emplace({&site, direction});
  if (added) {
    compare::Session& session = survey_.session;
    const compare::Term accepted = site.accepted(direction);
    entry->second = session
                        .solve(session.all({accepted, session.type(schema::kObjectType)}),
                               model_of(site.accepting(direction)))
                        .witness;
  }
  return entry->second;
}

compare::Answer Splicer::solve(const Shape& before, const Shape& after, Direction direction,
                               compare::Term probe) {
  compare::Session& session = survey_.session;
  const Shape& kept = direction == kNarrowing ? before : after;
  const Shape& other = direction == kNarrowing ? after : before;
  return session.solve(
      session.all({probe, session.minus(survey_.set_of(kept), survey_.set_of(other))}),
      model_of(kept));
}

std::optional<Value> Splicer::witness(const Site& site, Direction direction, const Claim& claim) {
  const bool of_member = !claim.member.empty();
  bool is_worth_it = of_member && site.is_wide;
  bool is_costly = is_worth_it && requires_many(site);
  for (const Site* at = &site; at->parent != nullptr; at = at->parent) {
    if (at->step.to != Step::To::kMember) {
      return std::nullopt;
    }
    is_worth_it = is_worth_it || at->parent->is_wide;
    is_costly = is_costly || (at->parent->is_wide && requires_many(*at->parent));
  }
  if (!is_worth_it || is_costly || survey_.options.view != View::kDocument) {
    return std::nullopt;
  }
  const compare::Answer inner = of_member ? solve(site.before.member(claim.member),
                                                  site.after.member(claim.member), direction, {})
                                          : solve(site.before, site.after, direction, claim.probe);
  Value value = of_member ? base(site, direction).set(claim.member, inner.witness) : inner.witness;
  if (!inner.found() || !survey_.session.has(claim.probe, value)) {
    return std::nullopt;
  }
  const Site* at = &site;
  for (; at->parent != nullptr; at = at->parent) {
    value = base(*at->parent, direction).set(at->step.name, value);
  }
  const auto verdict = [&](Direction side) {
    return evaluate::validate(*model_of(at->accepting(side)), value);
  };
  return verdict(direction) == evaluate::Validity::kValid &&
                 verdict(direction == kNarrowing ? kWidening : kNarrowing) ==
                     evaluate::Validity::kInvalid
             ? std::optional(std::move(value))
             : std::nullopt;
}

}  // namespace semproof::causes
