#include "gates/traffic/comparison/formats.h"

#include <fmt/core.h>

#include <array>

#include "ledgers/traffic/identifiers.h"
#include "ledgers/traffic/secrets.h"
#include "ledgers/traffic/things.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/number.h"
#include "validator/format/format.h"
#include "validator/unicode/ascii.h"

namespace semproof::traffic {
namespace {

template <std::size_t kCount>
bool mentions(std::string_view name, const std::array<std::string_view, kCount>& parts) {
  const std::string lower = to_lower_ascii(name);
  return any_of(parts, [&](std::string_view part) { return contains(lower, part); });
}

bool names_moment(std::string_view name) {
  const std::string lower = to_lower_ascii(name);
  constexpr std::array<std::string_view, 8> kWords{"created", "updated", "modified", "expire",
                                                   "expiry",  "date",    "until",    "timestamp"};
  return name.ends_with("At") || lower.ends_with("_at") || lower.ends_with("time") ||
         lower == "ts" || lower == "at" || lower == "iat" || lower == "exp" ||
         mentions(name, kWords);
}

bool names_span(std::string_view name) {
  constexpr std::array<std::string_view, 11> kWords{"duration", "time",  "ttl",   "expire",
                                                    "interval", "delay", "retry", "elapsed",
                                                    "period",   "wait",  "second"};
  return mentions(name, kWords);
}

bool is_digits(std::string_view text) {
  return !text.empty() && all_of(text, unicode::is_digit<char>);
}

bool is_integer_text(std::string_view text) {
  consume(text, "-");
  return is_digits(text);
}

/// The kind of a string, if it is one that clients parse; else empty.
std::string_view form_of(std::string_view text) {
  if (const std::optional<Moment> moment = parse_moment(text)) {
    return to_string(moment->form);
  }
  if (format::find_checker("uuid")(text)) {
    return "a UUID";
  }
  if (text.starts_with("http://") || text.starts_with("https://")) {
    return "an absolute URL";
  }
  return text.starts_with('P') && format::find_checker("duration")(text) ? "an ISO 8601 duration"
                                                                         : "";
}

std::optional<FormatChange> change_of_number(std::string_view name, const Value& before,
                                             const Value& after, const Clocks& clocks) {
  const std::optional<Epoch> old = epoch_of(name, before, clocks);
  const std::optional<Epoch> now = epoch_of(name, after, clocks);
  if (old && now && old->unit != now->unit) {
    return FormatChange{fmt::format("{} became {}", old->unit, now->unit)};
  }
  const std::optional<Number> old_number = Number::parse(scalar_text(before));
  const std::optional<Number> new_number = Number::parse(scalar_text(after));
  if (!old_number || !new_number) {
    return std::nullopt;
  }
  if (names_span(name) && !old_number->is_zero() && scalar_text(before).size() < 20 &&
      scalar_text(after).size() < 20) {
    if (*old_number * 1000 == *new_number) {
      return FormatChange{"seconds became milliseconds", true};
    }
    if (*new_number * 1000 == *old_number) {
      return FormatChange{"milliseconds became seconds", true};
    }
  }
  // As a number, 12.0 is an integer. In a string, it is not.
  if (is_integer_text(scalar_text(before)) &&
      (after.is_string() ? has_fraction(after) : !new_number->is_integer())) {
    return FormatChange{"an integer became a fraction", !old.has_value()};
  }
  return std::nullopt;
}

}  // namespace

bool has_fraction(const Value& value) {
  const std::string_view text = scalar_text(value);
  const std::size_t point = text.find('.');
  return point != std::string_view::npos &&
         (value.is_number() ||
          (is_integer_text(text.substr(0, point)) && is_digits(text.substr(point + 1))));
}

std::optional<Epoch> epoch_of(std::string_view name, const Value& value, const Clocks& clocks) {
  const std::string_view text = scalar_text(value);
  const std::string_view whole = text.substr(0, text.find('.'));
  // From 2001 to 2286, seconds have ten digits.
  constexpr std::size_t kSecondDigits = 10;
  constexpr std::array<std::string_view, 4> kUnits{"seconds", "milliseconds", "microseconds",
                                                   "nanoseconds"};
  if (!is_digits(whole) || whole.size() < kSecondDigits ||
      (whole.size() - kSecondDigits) % 3 != 0 ||
      (whole.size() - kSecondDigits) / 3 >= kUnits.size()) {
    return std::nullopt;
  }
  const std::int64_t leading = parse_integer(whole.substr(0, kSecondDigits + 3)).value_or(0);
  const Epoch epoch{whole.size() == kSecondDigits ? leading * 1000 : leading,
                    kUnits.at((whole.size() - kSecondDigits) / 3)};
  constexpr std::int64_t kNearDays = 400;
  return names_moment(name) || clocks.is_near(epoch.milliseconds, kNearDays) ? std::optional(epoch)
                                                                             : std::nullopt;
}

std::optional<FormatChange> change_of_format(std::string_view name, const Value& before,
                                             const Value& after, const Clocks& clocks) {
  const std::string_view old = scalar_text(before);
  const std::string_view now = scalar_text(after);
  if (old.empty() || old.starts_with(kRedacted) || now.starts_with(kRedacted)) {
    return std::nullopt;
  }
  // No client parses the id of a trace, a tag or a version.
  constexpr std::array<std::string_view, 7> kOpaque{"request", "trace",  "correlation", "etag",
                                                    "nonce",   "cursor", "version"};
  if (mentions(name, kOpaque) && !parse_moment(old)) {
    return std::nullopt;
  }
  if (const std::string_view form = form_of(old); !form.empty()) {
    const std::string_view new_form = form_of(now);
    if (form == new_form) {
      return std::nullopt;
    }
    return FormatChange{new_form.empty() ? fmt::format("no longer {}", form)
                                         : fmt::format("{} became {}", form, new_form)};
  }
  if (is_identifier_name(name)) {
    const bool is_made_up = any_of(old, unicode::is_digit<char>) && !now.empty();
    return is_made_up && !have_one_format(old, now)
               ? std::optional(FormatChange{"the ids are of another kind"})
               : std::nullopt;
  }
  if (before.is_string() && has_fraction(before) && !Number::parse(now)) {
    return FormatChange{"no longer a decimal number", true};
  }
  return change_of_number(name, before, after, clocks);
}

}  // namespace semproof::traffic
