#pragma once

// Each builder makes one value that satisfies a list of atoms about its kind, or proves that there
// is none and says which facts that rests on. An opaque atom is ignored, which can only make the
// set larger; the caller tests the value against the whole goal.

#include <algorithm>
#include <cstdint>
#include <span>

#include "validator/compare/search/search.h"

namespace semproof::compare {

/// The most characters, items or members that a witness is given.
inline constexpr std::uint64_t kMaxWitnessSize = 1'000'000;

struct Fact {
  Literal literal;
  Reasons why = 0;
};

using Facts = std::span<const Fact>;

inline Reasons reasons_of(Facts facts) {
  Reasons why = 0;
  for (const Fact& fact : facts) {
    why |= fact.why;
  }
  return why;
}

/// Inclusive bounds on a length or a count.
struct Sizes {
  std::uint64_t least = 0;
  std::uint64_t most = schema::kUnbounded;

  void at_least(std::uint64_t count) { least = std::max(least, count); }

  /// Takes in an atom if it is about size.
  void add(const Vertex& atom, bool negative) {
    if (atom.op == (negative ? Op::kMaxSize : Op::kMinSize)) {
      at_least(atom.count + (negative ? 1 : 0));
    } else if (atom.op == (negative ? Op::kMinSize : Op::kMaxSize)) {
      most = std::min(most, atom.count - (negative ? 1 : 0));
    }
  }
};

inline Attempt too_large(Search& search) {
  return search.undecided({"a witness would need more than " + std::to_string(kMaxWitnessSize) +
                           " characters, items or members"});
}

Attempt build_number(Search& search, Facts atoms);
Attempt build_string(Search& search, Facts atoms);
Attempt build_array(Search& search, Facts atoms);
Attempt build_object(Search& search, Facts atoms);

}  // namespace semproof::compare
