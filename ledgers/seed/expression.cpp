#include "ledgers/seed/expression.h"

#include <array>

#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::seed {
namespace {

constexpr std::int64_t kMinute = 60'000;
constexpr std::int64_t kHour = 60 * kMinute;
constexpr std::int64_t kDay = 24 * kHour;
constexpr std::string_view kDigits = "0123456789";
/// Longer numbers would leave the calendar.
constexpr std::size_t kMaxDigits = 6;

std::optional<std::int64_t> take_number(std::string_view& text) {
  const bool negative = consume(text, "-");
  const std::string_view digits = text.substr(0, text.find_first_not_of(kDigits));
  text.remove_prefix(digits.size());
  const std::optional<std::int64_t> number =
      digits.size() <= kMaxDigits ? parse_integer(digits) : std::nullopt;
  return number && negative ? -*number : number;
}

std::optional<std::int64_t> take_duration(std::string_view& text) {
  constexpr auto kUnits = std::to_array<std::pair<std::string_view, std::int64_t>>(
      {{"ms", 1}, {"s", 1000}, {"m", kMinute}, {"h", kHour}});
  if (!consume(text, "duration(\"")) {
    return std::nullopt;
  }
  const std::int64_t sign = consume(text, "-") ? -1 : 1;
  std::int64_t total = 0;
  do {
    const std::optional<std::int64_t> count = take_number(text);
    const auto* unit =
        first_of(kUnits, [&](const auto& each) { return consume(text, each.first); });
    if (!count || unit == nullptr) {
      return std::nullopt;
    }
    total += *count * unit->second;
  } while (!consume(text, "\")"));
  return sign * total;
}

}  // namespace

bool is_expression(const Value& value) {
  return value["dialect"].is_string() &&
         (value.find("source") != nullptr || value.find("ast") != nullptr);
}

std::optional<std::string> evaluate_date(const Value& expression, Date today) {
  const std::string source =
      replace_all(join(words(expression["source"].as_string()), ""), "'", "\"");
  std::string_view text = source;
  const bool backwards = consume(text, "daysAgo(");
  std::optional<std::int64_t> days =
      backwards || consume(text, "daysFromNow(") ? take_number(text) : std::nullopt;
  days = !days && !backwards && source.starts_with("today(") && consume(text, "today(") ? 0 : days;
  if (expression["dialect"].as_string() != "cel" || !days || !consume(text, ")")) {
    return std::nullopt;
  }
  std::int64_t instant = (today.days_since_epoch() + (backwards ? -*days : *days)) * kDay;
  while (!text.empty()) {
    const bool subtracts = consume(text, "-");
    const std::optional<std::int64_t> length =
        subtracts || consume(text, "+") ? take_duration(text) : std::nullopt;
    if (!length) {
      return std::nullopt;
    }
    instant += subtracts ? -*length : *length;
  }
  return format_timestamp(instant);
}

std::optional<std::int64_t> parse_instant(std::string_view text) {
  const std::optional<Date> date = Date::parse(text.substr(0, 10));
  if (!date) {
    return std::nullopt;
  }
  std::int64_t instant = date->days_since_epoch() * kDay;
  text.remove_prefix(10);
  for (const std::int64_t unit : {kHour, kMinute, std::int64_t{1000}}) {
    if (unit == kHour ? consume(text, "T") || consume(text, " ") : consume(text, ":")) {
      instant += take_number(text).value_or(0) * unit;
    }
  }
  if (consume(text, ".")) {
    const std::string digits(text.substr(0, text.find_first_not_of(kDigits)));
    instant += *parse_integer((digits + "000").substr(0, 3));
    text.remove_prefix(digits.size());
  }
  if (const bool east = consume(text, "+"); east || consume(text, "-")) {
    std::int64_t offset = take_number(text).value_or(0) * kHour;
    offset += consume(text, ":") ? take_number(text).value_or(0) * kMinute : 0;
    instant += east ? -offset : offset;
  }
  return text.empty() || text == "Z" ? std::optional(instant) : std::nullopt;
}

}  // namespace semproof::seed
