#pragma once

// What the fast path needs of exact values. Private to this folder.

#include <optional>

#include "validator/document/number.h"
#include "validator/document/value.h"
#include "validator/fast/tape.h"

namespace semproof::fast {

/// Nothing if the document may have a number that its double does not give back.
std::optional<Number> exact_number(const Tape& tape, Token token);
/// Nothing for the same reason.
std::optional<Value> exact_value(const Tape& tape, Token token);
/// Whether an array's items are distinct; nothing for the same reason.
std::optional<bool> has_unique_items(const Tape& tape, Token array);

}  // namespace semproof::fast
