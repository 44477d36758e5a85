#include "gates/contracts/openapi/lifecycle.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "gates/config/config.h"
#include "gates/config/sections/openapi.h"
#include "gates/contracts/openapi/rules.h"
#include "gates/workspace/clock.h"
#include "validator/document/writer.h"
#include "validator/format/format.h"

namespace semproof::contracts {
namespace {

constexpr std::string_view kSunset = "x-sunset";
constexpr std::string_view kStability = "x-stability-level";
constexpr std::array<std::string_view, 4> kStabilities{"draft", "alpha", "beta", "stable"};
constexpr std::size_t kAlpha = 1;

/// A date, or the day of a date and time.
std::optional<Date> sunset_of(const Value& marks) {
  const std::string_view text = marks[kSunset].as_string();
  return Date::parse(format::find_checker("date-time")(text) ? text.substr(0, 10) : text);
}

/// Nothing if it cannot be read.
std::optional<std::size_t> stability_of(const Value& marks) {
  const std::string_view name =
      marks.find(kStability) ? marks[kStability].as_string() : kStabilities.back();
  const auto* at = std::find(kStabilities.begin(), kStabilities.end(), name);
  return at == kStabilities.end() ? std::nullopt
                                  : std::optional<std::size_t>(at - kStabilities.begin());
}

}  // namespace

Lifecycle::Lifecycle(const Options& options) : today_(options.today.value_or(today())) {
  if (options.config != nullptr) {
    grace_days_ = options.config->get<OpenApiSettings>().grace_days;
  }
  grace_days_ = options.grace_days.value_or(grace_days_);
}

std::optional<std::string> Lifecycle::excuse_for_removing(const Value& marks) const {
  if (const std::optional<std::size_t> level = stability_of(marks); level && *level <= kAlpha) {
    return fmt::format("while it was {}", kStabilities.at(*level));
  }
  const std::optional<Date> sunset = sunset_of(marks);
  return marks["deprecated"].as_boolean() && sunset && *sunset <= today_
             ? std::optional("after its sunset on " + sunset->to_string())
             : std::nullopt;
}

std::optional<std::string> Lifecycle::excuse_for_dropping_parameter(const Value& marks) const {
  return marks["deprecated"].as_boolean() && marks.find(kSunset) == nullptr && grace_days_ == 0
             ? std::optional("after its deprecation, which promised no sunset")
             : std::nullopt;
}

std::string Lifecycle::fault_in_sunset(const Value& before, const Value& after) const {
  const bool was = before["deprecated"].as_boolean();
  const bool is = after["deprecated"].as_boolean();
  const bool newly = is && !was;
  if ((was && !is) || (!newly && before[kSunset] == after[kSunset]) ||
      (!is && !after.find(kSunset))) {
    return "";
  }
  for (const Value* marks : {&after, &before}) {
    if (marks->find(kSunset) != nullptr && !sunset_of(*marks)) {
      return fmt::format("{} an unreadable sunset, {}", marks == &after ? "has" : "had",
                         abbreviate((*marks)[kSunset]));
    }
  }
  const std::optional<Date> old = sunset_of(before);
  const std::optional<Date> now = sunset_of(after);
  if (old && (!now || *now < *old)) {
    return now ? fmt::format("has its sunset brought forward from {} to {}", old->to_string(),
                             now->to_string())
               : "lost its sunset of " + old->to_string();
  }
  const bool too_soon = !now || *now < today_.add_days(grace_days_);
  return !old && grace_days_ > 0 && too_soon && stability_of(after) > kAlpha
             ? fmt::format("needs a sunset at least {} days ahead", grace_days_)
             : "";
}

std::vector<Finding> Lifecycle::compare(const openapi::Part& before, const openapi::Part& after,
                                        const std::string& noun) const {
  return compare(before.get(), after.get(), after.location(), noun);
}

std::vector<Finding> Lifecycle::compare_property(const Finding& reworded) const {
  const Value& marks = reworded.fields["marks"];
  return compare(marks["before"], marks["after"], reworded.location,
                 std::string(marks["noun"].as_string()));
}

std::vector<Finding> Lifecycle::compare(const Value& before, const Value& after,
                                        const Location& where, const std::string& noun) const {
  std::vector<Finding> findings;
  const auto report = [&](const Rule& rule, Level level, const std::string& what) {
    findings.push_back(change_finding(rule, where, noun + " " + what, Effect::kSemantic, level));
  };
  if (const std::string fault = fault_in_sunset(before, after); !fault.empty()) {
    report(kSunsetBroken, Level::kMajor, fault);
  } else if (before["deprecated"].as_boolean() != after["deprecated"].as_boolean()) {
    report(kDeprecationChanged, Level::kMinor,
           after["deprecated"].as_boolean() ? "is now deprecated" : "is no longer deprecated");
  }
  if (before[kStability] == after[kStability]) {
    return findings;
  }
  const std::optional<std::size_t> old = stability_of(before);
  const std::optional<std::size_t> now = stability_of(after);
  if (!old || !now) {
    report(kStabilityChanged, Level::kMajor,
           fmt::format("{} an unreadable stability level, {}", now ? "had" : "has",
                       abbreviate((now ? before : after)[kStability])));
  } else if (old != now) {
    // Marking something for the first time takes back no level that was ever stated.
    report(kStabilityChanged, now < old && before.find(kStability) ? Level::kMajor : Level::kMinor,
           fmt::format("went from {} to {}", kStabilities.at(*old), kStabilities.at(*now)));
  }
  return findings;
}

}  // namespace semproof::contracts
