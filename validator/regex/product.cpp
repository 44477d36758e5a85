#include "validator/regex/product.h"

#include <algorithm>
#include <utility>

#include "validator/regex/automaton_cache.h"

namespace semproof::regex {
namespace {

std::uint64_t edge_key(PathSet::Place place, Symbol symbol) {
  return (std::uint64_t{place} << 32U) | symbol;
}

}  // namespace

void PathSet::insert(const Path& path) {
  ends_.resize(std::max<std::size_t>(ends_.size(), 2));
  Place place = root();
  for (const Symbol symbol : path) {
    const auto [edge, is_new] = edges_.try_emplace(edge_key(place, symbol), ends_.size());
    if (is_new) {
      ends_.push_back(false);
    }
    place = edge->second;
  }
  ends_[place] = true;
}

PathSet::Place PathSet::next(Place place, Symbol symbol) const {
  const auto edge = place == kOutside ? edges_.end() : edges_.find(edge_key(place, symbol));
  return edge == edges_.end() ? kOutside : edge->second;
}

std::shared_ptr<const Speller> shared_alphabet(const std::vector<Constraint>& constraints) {
  std::vector<const CharSet*> sets;
  for (const auto [pattern, negated] : constraints) {
    const Alphabet& alphabet = cached_automaton(*pattern, negated).alphabet();
    for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol) {
      sets.push_back(&alphabet.members(symbol));
    }
  }
  return std::make_shared<Speller>(Alphabet(std::move(sets)));
}

Product::Product(const std::vector<Constraint>& constraints, const Speller& speller,
                 const PathSet& refused)
    : speller_(speller), refused_(refused), states_(constraints.size() + 1) {
  for (const auto [pattern, negated] : constraints) {
    Factor& factor = factors_.emplace_back(Factor{&cached_automaton(*pattern, negated), {}});
    for (Symbol symbol = 0; symbol < speller.alphabet().size(); ++symbol) {
      factor.symbols.push_back(
          factor.automaton->alphabet().symbol_of(speller.alphabet().example(symbol)));
    }
    scratch_.push_back(factor.automaton->start(negated));
  }
  scratch_.push_back(refused.root());
  states_.insert(scratch_);
}

std::optional<State> Product::next(State state, Symbol symbol) {
  const TupleTable::Tuple parts = states_[state];
  for (std::size_t index = 0; index < factors_.size(); ++index) {
    const Factor& factor = factors_[index];
    scratch_[index] = factor.automaton->next(parts[index], factor.symbols[symbol]);
    if (scratch_[index] == kRefusing) {
      return std::nullopt;
    }
  }
  scratch_.back() = refused_.next(parts.back(), symbol);
  return states_.insert(scratch_).first;
}

bool Product::accepts(State state) {
  const TupleTable::Tuple parts = states_[state];
  for (std::size_t index = 0; index < factors_.size(); ++index) {
    if (!factors_[index].automaton->accepts(parts[index])) {
      return false;
    }
  }
  return !refused_.is_member(parts.back());
}

std::uint32_t Product::distance(State state) {
  const TupleTable::Tuple parts = states_[state];
  std::uint32_t most = 0;
  for (std::size_t index = 0; index < factors_.size(); ++index) {
    most = std::max(most, factors_[index].automaton->distance(parts[index]));
  }
  return most;
}

}  // namespace semproof::regex
