#pragma once

#include <cstdint>
#include <string>

#include "validator/base/date.h"

namespace semproof {

/// The date in UTC.
Date today();
/// Milliseconds since 1970 in UTC.
std::int64_t unix_milliseconds();
/// Seconds on a clock that never steps back; only differences mean anything.
double monotonic_seconds();
void sleep_seconds(double seconds);

}  // namespace semproof
