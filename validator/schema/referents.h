#pragma once

// A part of a schema that is not read is compared as text. Equal text proves nothing if it holds a
// `$ref`, as in `enum: {$ref: states.yaml}`, which bundlers resolve: what that leads to must be
// equal too.

#include <cstdint>

#include "validator/schema/node.h"

namespace semproof::schema {

/// A hash of all that the `$ref`s in `part` lead to, however far; 0 if they lead nowhere. `part` is
/// written in `node`. If it is a string that looks like a reference, it is followed itself.
std::uint64_t hash_of_referents(const Node& node, const Value& part);

/// The same, for a caller that holds the lock of the node's Store.
std::uint64_t hash_of_referents_locked(const Node& node, const Value& part);

}  // namespace semproof::schema
