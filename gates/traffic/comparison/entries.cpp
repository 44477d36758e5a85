#include "gates/traffic/comparison/entries.h"

#include <map>

#include "ledgers/traffic/things.h"
#include "validator/base/date.h"
#include "validator/base/sequence.h"
#include "validator/unicode/ascii.h"

namespace semproof::traffic {
namespace {

bool is_data(const Member& member, const Identifiers& identifiers) {
  const std::string& key = member.key;
  if (key.empty()) {
    return false;
  }
  // A short number is an id only if its entry says so: `"404"` and `"2026"` are names.
  if (all_of(key, unicode::is_digit<char>)) {
    return key.size() >= 5 || any_of(member.value.members(), [&](const Member& inner) {
             return is_identifier_name(inner.key) && scalar_text(inner.value) == key;
           });
  }
  if (identifiers.is_generated(key) || parse_moment(key)) {
    return true;
  }
  return !all_of(key, [](char c) { return unicode::is_alphanumeric(c) || c == '_'; }) &&
         !identifiers.abstract(key).identifiers.empty();
}

Members take(Members& members, const Identifiers& identifiers) {
  const auto fields_end =
      std::stable_partition(members.begin(), members.end(),
                            [&](const Member* each) { return !is_data(*each, identifiers); });
  Members taken(fields_end, members.end());
  members.erase(fields_end, members.end());
  return taken;
}

using Times = std::map<std::int64_t, std::size_t>;

/// The index of each member by its time; empty unless every key is one.
Times times_of(const Members& members) {
  Times times;
  for (std::size_t index = 0; index < members.size(); ++index) {
    const std::optional<Moment> moment = parse_moment(members[index]->key);
    if (!moment) {
      return {};
    }
    times.emplace(moment->milliseconds, index);
  }
  return times;
}

/// "The last seven days" move with the run, and "January" stays. The shift that fits best is taken.
std::vector<Match> match_times(const Times& before, const Times& after, const Clocks& clocks) {
  std::vector<std::int64_t> shifts{0, clocks.days_apart() * kDayMilliseconds};
  const std::int64_t old_last = before.rbegin()->first;
  const std::int64_t new_last = after.rbegin()->first;
  if (clocks.keep_distance(old_last, new_last) ||
      (clocks.is_near(old_last, 2) && clocks.is_near(new_last, 2))) {
    shifts.push_back(new_last - old_last);
  }
  std::vector<Match> best;
  for (const std::int64_t shift : shifts) {
    std::vector<Match> matches;
    for (const auto& [time, index] : before) {
      if (const auto other = after.find(time + shift); other != after.end()) {
        matches.push_back({index, other->second});
      }
    }
    if (matches.size() > best.size()) {
      best = std::move(matches);
    }
  }
  return best;
}

}  // namespace

Entries take_entries(Members& before, Members& after, std::string_view collection,
                     const Answers& answers) {
  Entries entries{take(before, answers.noise.identifiers(true)),
                  take(after, answers.noise.identifiers(false))};
  const auto as_row = [&](const Member* member) {
    return Row{&member->value, thing_name(collection, member->key)};
  };
  entries.before_rows = mapped(entries.before, as_row);
  entries.after_rows = mapped(entries.after, as_row);
  const Times old_times = times_of(entries.before);
  const Times new_times = times_of(entries.after);
  if (old_times.empty() || new_times.empty()) {
    entries.matches =
        match_rows(entries.before_rows, entries.after_rows, answers.keys, answers.noise);
  } else {
    entries.matches = match_times(old_times, new_times, answers.noise.clocks());
  }
  return entries;
}

}  // namespace semproof::traffic
