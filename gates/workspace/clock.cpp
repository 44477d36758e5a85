#include "gates/workspace/clock.h"

#include <fmt/core.h>

#include <chrono>
#include <thread>

namespace semproof {
namespace {

constexpr std::int64_t kDayMilliseconds = 86'400'000;

std::int64_t floor_days(std::int64_t milliseconds) {
  return (milliseconds / kDayMilliseconds) - (milliseconds % kDayMilliseconds < 0 ? 1 : 0);
}

}  // namespace

Date today() { return Date::from_days(floor_days(unix_milliseconds())); }

std::int64_t unix_milliseconds() {
  const auto since = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(since).count();
}

std::string format_timestamp(std::int64_t unix_milliseconds) {
  const std::int64_t days = floor_days(unix_milliseconds);
  const std::int64_t rest = unix_milliseconds - (days * kDayMilliseconds);
  return fmt::format("{}T{:02}:{:02}:{:02}.{:03}Z", Date::from_days(days).to_string(),
                     rest / 3'600'000, rest / 60'000 % 60, rest / 1000 % 60, rest % 1000);
}

double monotonic_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void sleep_seconds(double seconds) {
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

}  // namespace semproof
