#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace semproof::traffic {

/// A client that parses one of these may not parse another.
enum class TimeForm : std::uint8_t {
  kRfc3339,       ///< `2026-01-31T09:30:00Z`
  kWithoutZone,   ///< `2026-01-31T09:30:00`
  kCompactZone,   ///< `2026-01-31T09:30:00+0100`
  kSpaced,        ///< `2026-01-31 09:30:00+01:00`
  kSpacedNoZone,  ///< `2026-01-31 09:30:00`
  kHttp,          ///< `Sat, 31 Jan 2026 09:30:00 GMT`
  kDate,          ///< `2026-01-31`
};

/// "an RFC 3339 time", "a date".
std::string_view to_string(TimeForm form);

/// A time as a text spells it. One without a zone is taken to be in UTC.
struct Moment {
  TimeForm form = TimeForm::kRfc3339;
  std::int64_t milliseconds = 0;  ///< Since 1970.
  std::size_t length = 0;         ///< Of its spelling.
};

/// The time of day that a text starts with. A date alone is none.
std::optional<Moment> leading_moment(std::string_view text);
/// The time or the date that is the whole text.
std::optional<Moment> parse_moment(std::string_view text);

}  // namespace semproof::traffic
