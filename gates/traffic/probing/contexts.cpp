#include "gates/traffic/probing/contexts.h"

#include "gates/traffic/comparison/rules.h"
#include "gates/traffic/probing/panel.h"
#include "gates/traffic/probing/seeding.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::probing {
namespace {

constexpr std::size_t kNearRows = 3;
constexpr std::size_t kMaxWrites = 300;

/// Whether it is a write whose thing was still there at the entry `when`.
bool stands(const Journal& journal, std::size_t entry, std::size_t when) {
  return journal[entry].wrote && !any_of(with_needs(journal, {entry}), [&](std::size_t each) {
           return journal[each].undone_at <= when;
         });
}

/// The latest reads of the same thing or its list, one for each asker and path. What was hidden
/// from somebody is known only from what somebody else was shown.
Entries lessons_for(const Journal& journal, std::size_t last) {
  constexpr std::size_t kMaxLessons = 3;
  const Step& step = journal[last].step;
  std::set<std::pair<std::string, std::string>> asked{{step.identity, step.path}};
  Entries lessons;
  for (std::size_t index = last; index-- > 0 && lessons.size() < kMaxLessons;) {
    const Entry& entry = journal[index];
    const bool is_same_thing = all_of(entry.needs, [&](std::size_t each) {
      return journal[each].step.logs_in || holds(journal[last].needs, each);
    });
    if (entry.step.method == "GET" && entry.was_answered && is_below(step.path, entry.step.path) &&
        is_same_thing && (entry.step.query.empty() || entry.step.query == step.query) &&
        asked.emplace(entry.step.identity, entry.step.path).second) {
      lessons.push_back(index);
    }
  }
  return lessons;
}

/// The latest deletion on each route. A list or a sum may still count what is deleted.
Entries deletions_before(const Journal& journal, std::size_t last) {
  std::set<std::string> routes;
  Entries deletions;
  for (std::size_t index = last; index-- > 0;) {
    const Entry& entry = journal[index];
    if (entry.step.method == "DELETE" && entry.wrote && !entry.is_disputed &&
        !is_logout(entry.step) && routes.insert(entry.route).second) {
      deletions.push_back(index);
    }
  }
  return deletions;
}

}  // namespace

std::vector<Entries> contexts_of(const Suspect& suspect) {
  const Journal& journal = *suspect.journal;
  const Entry& last = suspect.last();
  const Entries needed = with_needs(journal, {suspect.entry});
  Entries own;
  Entries near;
  Entries all;
  for (std::size_t index = 0; index < suspect.entry; ++index) {
    const Entry& entry = journal[index];
    const bool touches_its_thing = entry.wrote && contains(entry.step.path, "{{") &&
                                   any_of(entry.needs, [&](std::size_t each) {
                                     return journal[each].wrote && holds(needed, each);
                                   });
    // A write that only one build took has its own finding, and would end the replay.
    if (holds(needed, index) || (entry.is_disputed && entry.trial != last.trial)) {
      continue;
    }
    if ((entry.trial == last.trial && !is_read(entry.step)) || touches_its_thing) {
      own.push_back(index);
    } else if (stands(journal, index, suspect.entry) && !entry.step.logs_in) {
      all.push_back(index);
      if (entry.step.method == "POST" && (is_below(last.step.path, entry.step.path) ||
                                          is_below(entry.step.path, last.step.path))) {
        near.push_back(index);
      }
    }
  }
  std::vector<Entries> contexts{own};
  // After a dispute most differences in data are its echo, and only a break is worth a long replay.
  if (suspect.is_tainted) {
    all = suspect.difference.level == Level::kMajor ? near : Entries();
  }
  near.erase(near.begin(),
             near.end() - static_cast<std::ptrdiff_t>(std::min(near.size(), kNearRows)));
  if (traffic::needs_waiver(*suspect.difference.rule)) {
    append(near, lessons_for(journal, suspect.entry));
    append(all, near);
  }
  Entries deleted = depends_on_data(suspect.difference) && is_read(last.step)
                        ? deletions_before(journal, suspect.entry)
                        : Entries();
  for (Entries* more : {&near, &deleted, &all}) {
    const bool is_worth_it = !more->empty() && more->size() <= kMaxWrites;
    append(*more, own);
    sort_distinct(*more);
    if (is_worth_it && *more != contexts.back()) {
      contexts.push_back(*more);
    }
  }
  return contexts;
}

}  // namespace semproof::probing
