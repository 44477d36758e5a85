#include "gates/traffic/comparison/noise.h"

#include <array>

#include "gates/traffic/comparison/formats.h"
#include "ledgers/traffic/things.h"
#include "validator/base/date.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::traffic {
namespace {

constexpr const char* kOfTheRun = "timestamp, secret or host";

bool names_elapsed_time(const std::string& lower) {
  const auto has = [&](const char* word) { return contains(lower, word); };
  // Nothing that one request measures is counted in days.
  return (any_of(std::array{"uptime", "duration", "elapsed", "latency"}, has) ||
          lower.starts_with("took")) &&
         !any_of(std::array{"day", "week", "month", "year"}, has);
}

/// Whether two runs could hardly have measured this by chance. They often take 2 ms twice.
bool is_telling(const std::string& lower, const Value& value) {
  const bool is_measured = lower.ends_with("ms") || !contains(lower, "duration");
  return !contains(lower, "uptime") &&
         (has_fraction(value) ? !is_measured : value.as_integer() >= (is_measured ? 100 : 2));
}

bool names_cursor(const std::string& lower) {
  return contains(lower, "cursor") || lower == "next" || lower == "after" || lower == "etag";
}

std::string_view id_of(const std::string& thing) {
  return std::string_view(thing).substr(thing.rfind('/') + 1);
}

}  // namespace

const std::string* Noise::counterpart(const std::string& thing, bool is_old) const {
  const auto& names = is_old ? new_by_old_ : old_by_new_;
  const auto found = names.find(thing);
  return found == names.end() ? nullptr : &found->second;
}

bool Noise::may_pair(const std::string& before, const std::string& after) const {
  const std::string* known = counterpart(before, true);
  return known != nullptr ? *known == after : counterpart(after, false) == nullptr;
}

void Noise::pair_things(const std::string& before, const std::string& after) {
  if (!before.empty() && !after.empty() && !new_by_old_.contains(before) &&
      !old_by_new_.contains(after)) {
    pair_new_things(before, after);
  }
}

void Noise::pair_new_things(const std::string& before, const std::string& after) {
  new_by_old_[before] = after;
  old_by_new_[after] = before;
  if (before != after && contains(before, "/")) {
    counters_.emplace(id_of(before), id_of(after));
  }
}

bool Noise::name_different_things(std::string_view before, std::string_view after) const {
  const std::vector<std::string> old = before_.abstract(before).identifiers;
  const std::vector<std::string> now = after_.abstract(after).identifiers;
  return old.size() == now.size() &&
         !std::equal(old.begin(), old.end(), now.begin(),
                     [this](const auto& from, const auto& to) { return may_pair(from, to); });
}

bool Noise::same_but_for_tokens(std::string_view before, std::string_view after, Pairing pairing) {
  const Template old = before_.abstract(before);
  const Template now = after_.abstract(after);
  const auto same_id = [this](const std::string& from, const std::string& to) {
    return from == to || (may_pair(from, to) && have_one_format(from, to));
  };
  const auto same_time = [this](const Moment& from, const Moment& to) {
    return from.milliseconds == to.milliseconds ||
           clocks_.keep_distance(from.milliseconds, to.milliseconds);
  };
  if (old.text != now.text ||
      !std::equal(old.identifiers.begin(), old.identifiers.end(), now.identifiers.begin(),
                  now.identifiers.end(), same_id) ||
      !std::equal(old.times.begin(), old.times.end(), now.times.begin(), now.times.end(),
                  same_time)) {
    return false;
  }
  for (std::size_t at = 0; pairing == Pairing::kSure && at < old.identifiers.size(); ++at) {
    pair_things(old.identifiers[at], now.identifiers[at]);
  }
  count(old.identifiers.empty() ? kOfTheRun : "identifier");
  return true;
}

bool Noise::same_text(std::string_view before, std::string_view after, Pairing pairing) {
  return before == after || same_but_for_tokens(before, after, pairing) ||
         (clocks_.days_apart() != 0 &&
          same_but_for_tokens(clocks_.without_today(before, true),
                              clocks_.without_today(after, false), pairing));
}

Sameness Noise::same_id(std::string_view name, std::string_view before, std::string_view after,
                        Pairing pairing) {
  if (!have_one_format(before, after)) {
    return Sameness::kDifferent;
  }
  const std::string from = thing_name("", before);
  const std::string to = thing_name("", after);
  // Counters start again in each collection, so they cannot be held to one renaming.
  const bool is_counter = contains(from, "/") || contains(to, "/");
  if (!is_counter && !may_pair(from, to)) {
    return Sameness::kDifferent;
  }
  const bool is_known = is_counter ? counters_.contains({std::string(before), std::string(after)})
                                   : counterpart(from, true) != nullptr;
  if (!is_counter && pairing == Pairing::kSure) {
    pair_things(from, to);
  }
  // A thing's own id is the server's choice. An `ownerId` that was never met as one may be data.
  const std::string lower = to_lower_ascii(name);
  if (!is_known && lower != "id" && lower != "_id" && lower != "uuid") {
    return Sameness::kUnlessRepeated;
  }
  count("identifier");
  return Sameness::kSame;
}

Sameness Noise::same(std::string_view name, const Value& before, const Value& after,
                     Pairing pairing) {
  const std::string_view old = scalar_text(before);
  const std::string_view now = scalar_text(after);
  if (old.empty() || now.empty()) {
    return Sameness::kDifferent;
  }
  const std::string lower = to_lower_ascii(name);
  if (names_cursor(lower) && before.is_string() && !contains(old, " ") && !contains(old, "://")) {
    return Sameness::kUnlessRepeated;
  }
  // Eight random letters may lack the digit that gives an id away, but hardly in both runs.
  const bool old_is_id = before_.is_generated(old);
  const bool new_is_id = after_.is_generated(now);
  if (is_identifier_name(name) ? old_is_id || new_is_id
                               : old_is_id && new_is_id && before.is_string() && old.size() >= 5) {
    return same_id(name, old, now, pairing);
  }
  if (before.is_string() && same_text(old, now, pairing)) {
    return Sameness::kSame;
  }
  if (before.is_number() && names_elapsed_time(lower)) {
    if (is_telling(lower, before)) {
      return Sameness::kUnlessRepeated;
    }
    count("elapsed time in " + ticked(name));
    return Sameness::kSame;
  }
  const std::optional<Moment> old_day = parse_moment(old);
  const std::optional<Moment> new_day = parse_moment(now);
  const std::optional<Epoch> old_epoch = epoch_of(name, before, clocks_);
  const std::optional<Epoch> new_epoch = epoch_of(name, after, clocks_);
  const bool moved_with_the_run =
      (old_day && new_day && old_day->form == TimeForm::kDate && new_day->form == TimeForm::kDate &&
       new_day->milliseconds - old_day->milliseconds == clocks_.days_apart() * kDayMilliseconds) ||
      (old_epoch && new_epoch && old_epoch->unit == new_epoch->unit &&
       (has_fraction(before) || !has_fraction(after)) &&
       clocks_.keep_distance(old_epoch->milliseconds, new_epoch->milliseconds));
  if (!moved_with_the_run) {
    return Sameness::kDifferent;
  }
  count(kOfTheRun);
  return Sameness::kSame;
}

}  // namespace semproof::traffic
