#pragma once

#include "validator/regex/automaton.h"
#include "validator/regex/pattern.h"

// Each thread keeps its own automata, by the source of the pattern, so walking one takes no lock.

namespace semproof::regex {

/// The automaton of a valid pattern, for use with `start(negated)`. It is exact unless the pattern
/// has back-references; then it accepts, from that start, more texts than it should, never fewer.
/// Valid until this thread trims or drops its automata.
Automaton& cached_automaton(const Pattern& pattern, bool negated);

/// Drops this thread's automata if they have grown large.
void trim_automata();
void drop_automata();

/// Runs `work`, which uses cached automata. What earlier work left in them must not cause an
/// overflow, so after one it runs once more on new automata. False if it overflowed even then.
template <typename Work>
bool with_automata(Work work) {
  trim_automata();
  for (int attempt = 0; attempt < 2; ++attempt) {
    try {
      work();
      return true;
    } catch (const Overflow&) {
      drop_automata();
    }
  }
  return false;
}

}  // namespace semproof::regex
