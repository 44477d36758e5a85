#pragma once

// `oneOf` is `anyOf` plus "no two branches hold together". Most real unions are told apart by
// their kinds or by a constant, and then the second part vanishes.
//
// Soundness: a pair is left out only if no value can be in both: they share no kind, or they are
// enums without a common value, or both require a member whose enums have none. Branches that
// could share a value of another kind than object keep a constraint for those kinds.

#include <span>

#include "validator/compare/logic/formula.h"

namespace semproof::compare {

/// The values that are in exactly one of the branches, which may repeat.
Literal exactly_one(Formula& formula, std::span<const Literal> branches);

}  // namespace semproof::compare
