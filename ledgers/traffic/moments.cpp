#include "ledgers/traffic/moments.h"

#include <algorithm>
#include <array>

#include "validator/base/date.h"
#include "validator/base/text.h"
#include "validator/unicode/ascii.h"

namespace semproof::traffic {
namespace {

/// In a shape, `9` stands for a digit and `?` for any character.
bool starts_like(std::string_view text, std::string_view shape) {
  return text.size() >= shape.size() &&
         std::equal(shape.begin(), shape.end(), text.begin(), [](char want, char c) {
           return want == '9' ? unicode::is_digit(c) : want == '?' || want == c;
         });
}

int number_at(std::string_view text, std::size_t offset, std::size_t digits) {
  int number = 0;
  for (const char digit : text.substr(offset, digits)) {
    number = number * 10 + (digit - '0');
  }
  return number;
}

/// `clock` starts with `09:30:00`.
std::int64_t milliseconds_of(const Date& date, std::string_view clock) {
  const int seconds =
      number_at(clock, 0, 2) * 3600 + number_at(clock, 3, 2) * 60 + number_at(clock, 6, 2);
  return date.days_since_epoch() * kDayMilliseconds + std::int64_t{seconds} * 1000;
}

std::optional<Moment> leading_http_time(std::string_view text) {
  constexpr std::string_view kShape = "???, 99 ??? 9999 99:99:99 GMT";
  constexpr std::string_view kMonths = "JanFebMarAprMayJunJulAugSepOctNovDec";
  if (!starts_like(text, kShape)) {
    return std::nullopt;
  }
  const std::size_t month = kMonths.find(text.substr(8, 3));
  if (month == std::string_view::npos) {
    return std::nullopt;
  }
  const Date date{number_at(text, 12, 4), static_cast<int>(month / 3) + 1, number_at(text, 5, 2)};
  return Moment{TimeForm::kHttp, milliseconds_of(date, text.substr(17)), kShape.size()};
}

}  // namespace

std::string_view to_string(TimeForm form) {
  constexpr std::array<std::string_view, 7> kNames{"an RFC 3339 time",
                                                   "a time without a zone",
                                                   "a time whose zone has no colon",
                                                   "a time with a space",
                                                   "a time with a space and no zone",
                                                   "an HTTP date",
                                                   "a date"};
  return kNames.at(static_cast<std::size_t>(form));
}

std::optional<Moment> leading_moment(std::string_view text) {
  constexpr std::string_view kShape = "9999-99-99?99:99:99";
  if (!starts_like(text, kShape)) {
    return leading_http_time(text);
  }
  const std::optional<Date> date = Date::parse(text.substr(0, 10));
  if (!date) {
    return std::nullopt;
  }
  const bool is_spaced = text[10] != 'T' && text[10] != 't';
  Moment moment{is_spaced ? TimeForm::kSpaced : TimeForm::kRfc3339,
                milliseconds_of(*date, text.substr(11))};
  std::string_view rest = text.substr(kShape.size());
  if (starts_like(rest, ".9")) {
    rest.remove_prefix(1);
    for (int worth = 100; starts_like(rest, "9"); worth /= 10) {
      moment.milliseconds += number_at(rest, 0, 1) * worth;
      rest.remove_prefix(1);
    }
  }
  const bool has_sign = rest.starts_with('+') || rest.starts_with('-');
  const bool has_colon = starts_like(rest, "?99:99");
  if (has_sign && (has_colon || starts_like(rest, "?9999"))) {
    const int minutes = number_at(rest, 1, 2) * 60 + number_at(rest, has_colon ? 4 : 3, 2);
    moment.milliseconds -= (rest.starts_with('+') ? minutes : -minutes) * std::int64_t{60'000};
    moment.form = has_colon || is_spaced ? moment.form : TimeForm::kCompactZone;
    rest.remove_prefix(has_colon ? 6 : 5);
  } else if (!consume(rest, "Z") && !consume(rest, "z")) {
    moment.form = is_spaced ? TimeForm::kSpacedNoZone : TimeForm::kWithoutZone;
  }
  moment.length = text.size() - rest.size();
  return moment;
}

std::optional<Moment> parse_moment(std::string_view text) {
  if (const std::optional<Date> date = Date::parse(text)) {
    return Moment{TimeForm::kDate, date->days_since_epoch() * kDayMilliseconds, text.size()};
  }
  const std::optional<Moment> moment = leading_moment(text);
  return moment && moment->length == text.size() ? moment : std::nullopt;
}

}  // namespace semproof::traffic
