#include "gates/traffic/comparison/clocks.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "validator/base/date.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::traffic {
namespace {

constexpr std::int64_t kSecond = 1000;
constexpr std::int64_t kMinute = 60 * kSecond;
constexpr std::int64_t kHour = 60 * kMinute;

/// A busy server may read its clock this long after the request was sent.
constexpr std::int64_t kSlowAnswer = 10 * kSecond;
/// A server may have written its first rows this long before the first request.
constexpr std::int64_t kSlowStart = 25 * kMinute;

}  // namespace

void Clocks::advance(const Exchange& before, const Exchange& after) {
  if (!before.sent_at || !after.sent_at) {
    return;
  }
  latest_ = {*before.sent_at, *after.sent_at};
  const std::int64_t lag = latest_.after - latest_.before;
  least_lag_ = first_ ? std::min(least_lag_, lag) : lag;
  most_lag_ = first_ ? std::max(most_lag_, lag) : lag;
  first_ = first_.value_or(latest_);
}

bool Clocks::keep_distance(std::int64_t before, std::int64_t after) const {
  if (!first_) {
    return true;
  }
  // "In 30 days" may have been reckoned as the server started.
  const std::int64_t slack =
      kSlowAnswer + std::min(std::abs(before - latest_.before) / 100, 5 * kMinute);
  const std::int64_t lag = after - before;
  if (lag >= least_lag_ - slack && lag <= most_lag_ + slack) {
    return true;
  }
  const auto is_from_start = [](std::int64_t time, std::int64_t start) {
    return time <= start + kSecond && time >= start - kSlowStart;
  };
  if (is_from_start(before, first_->before) && is_from_start(after, first_->after)) {
    return true;
  }
  // "Tomorrow" and "the next full hour" move in whole steps.
  return any_of(std::array{kMinute, kHour, kDayMilliseconds}, [&](std::int64_t step) {
    const auto moved_like = [&](const Sent& sent) {
      return lag / step == sent.after / step - sent.before / step;
    };
    const bool is_round =
        before % step == 0 || (before + kSecond) % step == 0 || (before + 1) % step == 0;
    return is_round && lag % step == 0 && (moved_like(latest_) || moved_like(*first_));
  });
}

bool Clocks::is_near(std::int64_t time, std::int64_t days) const {
  return first_ && std::min(std::abs(time - latest_.before), std::abs(time - latest_.after)) <=
                       days * kDayMilliseconds;
}

std::int64_t Clocks::days_apart() const {
  return latest_.after / kDayMilliseconds - latest_.before / kDayMilliseconds;
}

std::string Clocks::distance_in_words(std::int64_t time, bool is_old) const {
  if (!first_) {
    return "";
  }
  const std::int64_t distance = time - (is_old ? latest_.before : latest_.after);
  constexpr std::array<std::pair<std::int64_t, std::string_view>, 4> kUnits{
      {{kDayMilliseconds, "day"}, {kHour, "hour"}, {kMinute, "minute"}, {kSecond, "second"}}};
  for (const auto& [length, unit] : kUnits) {
    // 23 hours and 59 minutes are a day; 36 hours are not two.
    const std::int64_t count = (std::abs(distance) + length / 2) / length;
    if (count > 2 || (count > 0 && std::abs(std::abs(distance) - count * length) < length / 20)) {
      return counted(static_cast<std::size_t>(count), unit) +
             (distance > 0 ? " after the request" : " before the request");
    }
  }
  return "the time of the request";
}

std::string Clocks::without_today(std::string_view text, bool is_old) const {
  if (!first_) {
    return std::string(text);
  }
  const std::string today =
      Date::from_days((is_old ? latest_.before : latest_.after) / kDayMilliseconds).to_string();
  return replace_all(replace_all(text, today, "<today>"), replace_all(today, "-", ""), "<day>");
}

}  // namespace semproof::traffic
