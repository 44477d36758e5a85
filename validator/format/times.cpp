#include "validator/base/date.h"
#include "validator/base/text.h"
#include "validator/format/checkers.h"
#include "validator/unicode/ascii.h"

namespace semproof::format {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr int kDayMinutes = 24 * 60;

/// Takes two digits; -1 if they are absent or above `most`.
int take_two_digits(std::string_view& text, int most) {
  if (text.size() < 2 || !unicode::is_digit(text[0]) || !unicode::is_digit(text[1])) {
    return -1;
  }
  const int value = ((text[0] - '0') * 10) + (text[1] - '0');
  text.remove_prefix(2);
  return value <= most ? value : -1;
}

/// Takes `hh:mm`, as minutes; -1 if it is malformed.
int take_minutes(std::string_view& text) {
  const int hour = take_two_digits(text, 23);
  const int minute = consume(text, ":") ? take_two_digits(text, 59) : -1;
  return hour < 0 || minute < 0 ? -1 : (hour * 60) + minute;
}

/// Whether the text is numbers with units, and those are neighbours in `units`.
bool is_run_of(std::string_view text, std::string_view units) {
  std::string found;
  while (!text.empty()) {
    const std::size_t digits = text.find_first_not_of(kDigits);
    if (digits == 0 || digits == std::string_view::npos) {
      return false;
    }
    found += text[digits];
    text.remove_prefix(digits + 1);
  }
  return !found.empty() && contains(units, found);
}

}  // namespace

bool is_date(std::string_view text) { return Date::parse(text).has_value(); }

bool is_time(std::string_view text) {
  const int minutes = take_minutes(text);
  const int second = consume(text, ":") ? take_two_digits(text, 60) : -1;
  if (minutes < 0 || second < 0) {
    return false;
  }
  if (consume(text, ".")) {
    if (text.empty() || !unicode::is_digit(text[0])) {
      return false;
    }
    text = trim_start(text, kDigits);
  }
  int offset = 0;
  if (text != "Z" && text != "z") {
    const bool east = consume(text, "+");
    offset = east || consume(text, "-") ? take_minutes(text) : -1;
    if (offset < 0 || !text.empty()) {
      return false;
    }
    offset = east ? offset : -offset;
  }
  // A leap second is the last of a day in UTC.
  return second < 60 || (minutes - offset + kDayMinutes) % kDayMinutes == kDayMinutes - 1;
}

bool is_date_time(std::string_view text) {
  return text.size() > 11 && (text[10] == 'T' || text[10] == 't') && is_date(text.substr(0, 10)) &&
         is_time(text.substr(11));
}

bool is_duration(std::string_view text) {
  if (!consume(text, "P")) {
    return false;
  }
  const std::size_t time = text.find('T');
  if (time == std::string_view::npos) {
    return is_run_of(text, "YMD") || is_run_of(text, "W");
  }
  return (time == 0 || is_run_of(text.substr(0, time), "YMD")) &&
         is_run_of(text.substr(time + 1), "HMS");
}

}  // namespace semproof::format
