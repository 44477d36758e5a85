#pragma once

// The Boolean half of the search, for one goal and one kind of value. It propagates, has a builder
// (builders.h) make a candidate from the atoms so far, and branches only on a clause that the
// candidate violates.
//
// Soundness: a clause's branches cover it, and a builder says "none" only when no value satisfies
// the atoms. Each fact records the choices that it rests on. A failure that does not rest on a
// choice would recur under its siblings, so those are skipped. A choice that contradicts one clause
// alone contradicts all of them together.

#include "validator/compare/search/search.h"

namespace semproof::compare {

Attempt find_of_kind(Search& search, Literal goal, Kind kind);

}  // namespace semproof::compare
