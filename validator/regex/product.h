#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "validator/regex/automaton.h"
#include "validator/regex/pattern.h"
#include "validator/regex/speller.h"

namespace semproof::regex {

/// A valid pattern that must match or, if negated, must not.
struct Constraint {
  const Pattern* pattern;
  bool negated;
};

/// A finite set of paths, as a trie.
class PathSet {
 public:
  using Place = std::uint32_t;
  /// Where the paths lead that no member starts with.
  static constexpr Place kOutside = 0;

  void insert(const Path& path);

  [[nodiscard]] Place root() const { return ends_.size() > 1 ? 1 : kOutside; }
  [[nodiscard]] Place next(Place place, Symbol symbol) const;
  [[nodiscard]] bool is_member(Place place) const { return ends_[place]; }

 private:
  std::unordered_map<std::uint64_t, Place> edges_;
  std::vector<bool> ends_{false};
};

/// The symbols that tell apart whatever one of the constraints tells apart.
std::shared_ptr<const Speller> shared_alphabet(const std::vector<Constraint>& constraints);

/// The automaton of the paths that meet every constraint and are not in `refused`, built as it is
/// walked, over their `shared_alphabet`. Its states are numbered from 0, the start. Use it inside
/// `with_automata`.
class Product {
 public:
  Product(const std::vector<Constraint>& constraints, const Speller& speller,
          const PathSet& refused);

  [[nodiscard]] const std::vector<Symbol>& symbols() const { return speller_.ranking(); }
  [[nodiscard]] State state_count() const { return states_.size(); }

  /// Nothing if some constraint can no longer be met.
  std::optional<State> next(State state, Symbol symbol);
  bool accepts(State state);
  /// At least this many more symbols are needed.
  std::uint32_t distance(State state);

 private:
  struct Factor {
    Automaton* automaton;
    /// Its own symbol for each shared one.
    std::vector<Symbol> symbols;
  };

  const Speller& speller_;
  const PathSet& refused_;
  std::vector<Factor> factors_;
  /// A state per factor, then a place in `refused_`.
  TupleTable states_;
  std::vector<std::uint32_t> scratch_;
};

}  // namespace semproof::regex
