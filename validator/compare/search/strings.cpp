// Soundness: the atoms are handed as they are to the search over the patterns' automata. The guess
// that comes first is only ever used when it satisfies them all.

#include <string>

#include "validator/base/sequence.h"
#include "validator/compare/search/builders.h"
#include "validator/regex/string_search.h"

namespace semproof::compare {
namespace {

constexpr std::uint64_t kAutomatonSteps = 2000;

regex::StringQuery query_of(Search& search, Facts atoms, Sizes sizes) {
  regex::StringQuery query{.min_length = sizes.least, .max_length = sizes.most};
  for (const Fact& fact : atoms) {
    const Vertex atom = search.formula()[fact.literal];
    if (atom.op == Op::kPattern) {
      (fact.literal.negative() ? query.not_matching : query.matching)
          .push_back(search.formula().pattern_use(atom).pattern);
    } else if (atom.op == Op::kEnum) {
      for (const Constant value : search.constants().items(atom.subject)) {
        if (search.constants().kind(value) == Kind::kString) {
          query.excluded.emplace_back(search.constants().text(value));
        }
      }
    }
  }
  return query;
}

Origin origin_of(const regex::Pattern* pattern, const Formula& formula, Facts atoms) {
  for (const Fact& fact : atoms) {
    const Vertex atom = formula[fact.literal];
    if (atom.op == Op::kPattern &&
        (pattern == nullptr || formula.pattern_use(atom).pattern == pattern)) {
      return formula.pattern_use(atom).origin;
    }
  }
  return {};
}

}  // namespace

Attempt build_string(Search& search, Facts atoms) {
  Sizes sizes;
  for (const Fact& fact : atoms) {
    sizes.add(search.formula()[fact.literal], fact.literal.negative());
  }
  if (sizes.least > sizes.most) {
    return Attempt::none(reasons_of(atoms));
  }
  if (sizes.least <= kMaxWitnessSize) {
    const std::uint64_t length = std::clamp<std::uint64_t>(1, sizes.least, sizes.most);
    for (const char letter : {'a', 'b'}) {
      search.budget().spend(length / 16);
      const Constant guess = search.constants().of_string(std::string(length, letter));
      if (all_of(atoms, [&](Fact f) { return search.interpreter().holds(f.literal, guess); })) {
        return Attempt::member(guess);
      }
    }
  }
  const regex::StringQuery query = query_of(search, atoms, sizes);
  search.budget().spend(kAutomatonSteps + query.excluded.size());
  const regex::StringResult result = regex::find_string(query);
  if (result.outcome == regex::SearchOutcome::kNone) {
    return Attempt::none(reasons_of(atoms));
  }
  if (result.outcome == regex::SearchOutcome::kFound) {
    return Attempt::member(search.constants().of_string(result.text));
  }
  if (result.undecided.cause == regex::UndecidedCause::kBudget) {
    search.budget().spend(query.budget);
  }
  return search.undecided(
      {result.undecided.reason, origin_of(result.undecided.pattern, search.formula(), atoms)});
}

}  // namespace semproof::compare
