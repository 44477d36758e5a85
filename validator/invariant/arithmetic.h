#pragma once

// Arithmetic and order. Private to this folder.
//
// Numbers are exact decimals for as long as they can be, so `0.1 + 0.2 == 0.3` holds. A quotient
// that is no short decimal is rounded to a double, and what is computed from it follows IEEE 754,
// as it does in CEL: `1.0 / 3.0 * 3.0 == 1.0` holds, and `1.0 / 0.0` is infinite.

#include <compare>
#include <variant>

#include "validator/document/number.h"
#include "validator/invariant/datum.h"

namespace semproof::invariant {

using Computed = std::variant<Number, double>;

/// `sign` is one of `+ - * / %`, and both sides are numbers. Only an int divided by an int drops
/// its fraction. Throws `NoValue` for that division by zero, and for any remainder by zero.
Computed compute(const Datum& left, char sign, const Datum& right);
Computed negate(const Datum& number);
/// Without its fraction. Throws `NoValue` for an infinity or a NaN.
Number truncate(const Datum& number);

/// Of two numbers, two strings or two booleans.
std::partial_ordering order_of(const Datum& left, const Datum& right);

}  // namespace semproof::invariant
