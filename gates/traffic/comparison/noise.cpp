#include "gates/traffic/comparison/noise.h"

#include <array>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/writer.h"

namespace semproof::traffic {
namespace {

/// In seconds since 1970, this is the year 2001.
constexpr std::int64_t kEarliestEpoch = 1'000'000'000;

bool names_elapsed_time(std::string_view name) {
  const std::string lower = to_lower_ascii(name);
  const auto has = [&](const char* word) { return contains(lower, word); };
  // Nothing that one request measures is counted in days.
  return any_of(std::array{"uptime", "duration", "elapsed", "latency"}, has) &&
         !any_of(std::array{"day", "week", "month", "year"}, has);
}

bool names_moment(std::string_view name) {
  const std::string lower = to_lower_ascii(name);
  return name.ends_with("At") || lower.ends_with("_at") || lower.ends_with("time") ||
         lower.ends_with("timestamp") || lower == "ts" || lower == "created" ||
         lower == "updated" || lower == "iat" || lower == "exp";
}

}  // namespace

bool Noise::same_text(std::string_view before, std::string_view after) {
  const Template old = before_.abstract(before);
  const Template now = after_.abstract(after);
  if (old.text != now.text || old.identifiers.size() != now.identifiers.size()) {
    return before == after;
  }
  for (std::size_t index = 0; index < old.identifiers.size(); ++index) {
    const std::string& from = old.identifiers[index];
    const std::string& to = now.identifiers[index];
    if (!new_by_old_.contains(from) && !old_by_new_.contains(to)) {
      new_by_old_.emplace(from, to);
      old_by_new_.emplace(to, from);
    } else if (const auto known = new_by_old_.find(from);
               known == new_by_old_.end() || known->second != to) {
      return before == after;
    }
  }
  if (before != after) {
    count(old.identifiers.empty() ? "timestamp, secret or host" : "identifier");
  }
  return true;
}

bool Noise::same(std::string_view name, const Value& before, const Value& after) {
  if (before.is_string() ? same_text(before.as_string(), after.as_string()) : before == after) {
    return true;
  }
  const auto is_short_id = [](const Identifiers& side, const Value& value) {
    const std::string text(value.is_string() ? value.as_string() : value.number_text());
    return side.abstract(text).identifiers.empty() || value.is_number()
               ? side.shape_of(text) == "{id}"
               : false;
  };
  // Counters start again in each table, so they cannot be held to one renaming.
  if (is_identifier_name(name) && is_short_id(before_, before) && is_short_id(after_, after)) {
    count("identifier");
  } else if (before.is_number() && names_elapsed_time(name)) {
    count("elapsed time in `" + std::string(name) + "`");
  } else if (names_moment(name) && before.as_integer() >= kEarliestEpoch &&
             before.number_text().size() == after.number_text().size()) {
    count("timestamp, secret or host");
  } else {
    return false;
  }
  return true;
}

std::optional<std::string> Noise::label(const Value& value, bool is_old) const {
  if (!value.is_string()) {
    return to_json(value);
  }
  Template found = (is_old ? before_ : after_).abstract(value.as_string());
  for (const std::string& identifier : found.identifiers) {
    if (!(is_old ? new_by_old_ : old_by_new_).contains(identifier)) {
      return std::nullopt;
    }
    found.text += "\n" + (is_old ? new_by_old_.at(identifier) : identifier);
  }
  return '"' + found.text;
}

}  // namespace semproof::traffic
