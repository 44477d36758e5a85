#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace semproof {

/// A day of the Gregorian calendar, without a time zone.
struct Date {
  int year = 1970;
  int month = 1;
  int day = 1;

  /// Reads exactly `YYYY-MM-DD`. Nothing for other text, or for a day that does not exist.
  static std::optional<Date> parse(std::string_view text);
  /// The inverse of `days_since_epoch`.
  static Date from_days(std::int64_t days);

  /// `YYYY-MM-DD`.
  [[nodiscard]] std::string to_string() const;
  /// Days since 1970-01-01.
  [[nodiscard]] std::int64_t days_since_epoch() const;
  [[nodiscard]] Date add_days(std::int64_t days) const;

  friend auto operator<=>(const Date&, const Date&) = default;
};

inline constexpr std::int64_t kDayMilliseconds = 86'400'000;

/// `2026-01-31T09:30:00.000Z`.
std::string format_timestamp(std::int64_t unix_milliseconds);

}  // namespace semproof
