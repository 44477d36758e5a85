#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "validator/base/date.h"
#include "validator/document/value.h"

namespace semproof::seed {

/// Whether a value is `{dialect, source}`, which the loader evaluates.
bool is_expression(const Value& value);

/// The ISO 8601 time of a CEL expression that is `today()`, `daysAgo(n)` or `daysFromNow(n)`, plus
/// or minus any `duration("1h30m")`. Nothing for any other expression.
std::optional<std::string> evaluate_date(const Value& expression, Date today);

/// The milliseconds since 1970 of an ISO 8601 date, or date and time.
std::optional<std::int64_t> parse_instant(std::string_view text);

}  // namespace semproof::seed
