#include "validator/base/date.h"

#include <fmt/core.h>

#include <chrono>

namespace semproof {
namespace {

std::chrono::year_month_day to_civil(const Date& date) {
  return {std::chrono::year(date.year), std::chrono::month(static_cast<unsigned>(date.month)),
          std::chrono::day(static_cast<unsigned>(date.day))};
}

// Negative unless `text` is all digits.
int read_digits(std::string_view text) {
  int value = 0;
  for (const char digit : text) {
    if (digit < '0' || digit > '9') {
      return -1;
    }
    value = (value * 10) + (digit - '0');
  }
  return value;
}

}  // namespace

std::optional<Date> Date::parse(std::string_view text) {
  if (text.size() != 10 || text[4] != '-' || text[7] != '-') {
    return std::nullopt;
  }
  const Date date{.year = read_digits(text.substr(0, 4)),
                  .month = read_digits(text.substr(5, 2)),
                  .day = read_digits(text.substr(8, 2))};
  if (date.year < 0 || date.month < 0 || date.day < 0 || !to_civil(date).ok()) {
    return std::nullopt;
  }
  return date;
}

Date Date::from_days(std::int64_t days) {
  const std::chrono::year_month_day civil{std::chrono::sys_days(std::chrono::days(days))};
  return {.year = static_cast<int>(civil.year()),
          .month = static_cast<int>(static_cast<unsigned>(civil.month())),
          .day = static_cast<int>(static_cast<unsigned>(civil.day()))};
}

std::string Date::to_string() const { return fmt::format("{:04}-{:02}-{:02}", year, month, day); }

std::int64_t Date::days_since_epoch() const {
  return std::chrono::sys_days(to_civil(*this)).time_since_epoch().count();
}

Date Date::add_days(std::int64_t days) const { return from_days(days_since_epoch() + days); }

std::string format_timestamp(std::int64_t unix_milliseconds) {
  const std::int64_t days =
      (unix_milliseconds / kDayMilliseconds) - (unix_milliseconds % kDayMilliseconds < 0 ? 1 : 0);
  const std::int64_t rest = unix_milliseconds - (days * kDayMilliseconds);
  return fmt::format("{}T{:02}:{:02}:{:02}.{:03}Z", Date::from_days(days).to_string(),
                     rest / 3'600'000, rest / 60'000 % 60, rest / 1000 % 60, rest % 1000);
}

}  // namespace semproof
