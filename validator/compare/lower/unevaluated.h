#pragma once

// Rewrites `unevaluatedProperties` and `unevaluatedItems` into plain atoms.
//
// Soundness: a member or item is evaluated when some keyword covers it, in a subschema that applies
// to the same value and holds. Each cover (a name, a pattern, a prefix, a `contains`, everything)
// gets the condition under which that is so. The result is conjoined with the schema's other
// keywords, so a condition may take those as holding: a branch of `allOf` needs none. Whatever set
// of conditions is false, the rest of the value must satisfy the keyword. Names and prefixes need
// one clause each for that, and patterns and `contains` one for each subset of them.

#include <cstddef>

#include "validator/compare/lower/lowering.h"

namespace semproof::compare {

/// With more distinct patterns or `contains` than this under conditions, the keyword is opaque.
inline constexpr std::size_t kMaxConditionalCovers = 12;

/// The schema must have the keyword. `reading` is its inner reading.
Literal unevaluated_properties(Lowering& lowering, const schema::Node& schema, Reading reading);
Literal unevaluated_items(Lowering& lowering, const schema::Node& schema, Reading reading);

}  // namespace semproof::compare
