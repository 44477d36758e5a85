#include "gates/traffic/probing/logbook.h"

#include "gates/traffic/comparison/rules.h"
#include "gates/traffic/probing/panel.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::probing {
namespace {

constexpr std::size_t kSuspectsPerCause = 8;

/// Whether the last write before it made many rows at once, so that one step gives a long list.
bool follows_a_batch(const Suspect& suspect) {
  constexpr std::size_t kManyRows = 10;
  for (std::size_t index = suspect.entry; index-- > 0;) {
    if (const Entry& entry = (*suspect.journal)[index]; entry.wrote) {
      return entry.step.json && rows_of(*entry.step.json).size() >= kManyRows;
    }
  }
  return false;
}

/// Lower is better: an untainted one, and then one that needs few writes and few steps.
std::size_t cost_of(const Suspect& suspect) {
  std::size_t cost = suspect.is_tainted ? 100 : 0;
  cost += depends_on_data(suspect.difference) && follows_a_batch(suspect) ? 0 : 1;
  for (const std::size_t entry : with_needs(*suspect.journal, {suspect.entry})) {
    cost += (*suspect.journal)[entry].wrote ? 4 : 1;
  }
  return cost;
}

}  // namespace

std::vector<std::size_t> with_needs(const Journal& journal, std::vector<std::size_t> entries) {
  std::set<std::size_t> all;
  while (!entries.empty()) {
    const std::size_t entry = entries.back();
    entries.pop_back();
    if (all.insert(entry).second) {
      append(entries, journal[entry].needs);
    }
  }
  return {all.begin(), all.end()};
}

void Logbook::suspect(const std::string& key, Suspect suspect) {
  const auto [at, is_new] = by_key_.try_emplace(key, causes.size());
  Cause& cause = is_new ? causes.emplace_back(Cause{key}) : causes[at->second];
  if (!suspect.is_tainted || !depends_on_data(suspect.difference)) {
    cause.routes.insert(suspect.last().route);
  }
  std::vector<Suspect>& suspects = cause.suspects;
  if (any_of(suspects, [&](const Suspect& each) {
        return each.journal == suspect.journal && each.last().trial == suspect.last().trial;
      })) {
    return;
  }
  // The first stays whatever it costs: later ones may only be looking at what it left behind.
  if (suspects.size() == kSuspectsPerCause) {
    if (cost_of(suspect) >= cost_of(suspects.back())) {
      return;
    }
    suspects.pop_back();
  }
  const std::size_t cost = cost_of(suspect);
  suspects.insert(std::find_if(suspects.begin() + (is_new ? 0 : 1), suspects.end(),
                               [&](const Suspect& each) { return cost_of(each) > cost; }),
                  std::move(suspect));
}

void Logbook::gap(Gap gap) {
  if (!any_of(gaps, [&](const Gap& each) {
        return each.route == gap.route && (!gap.route.empty() || each.cause == gap.cause);
      })) {
    gaps.push_back(std::move(gap));
  }
}

bool is_about_acceptance(const traffic::Difference& difference) {
  return difference.rule == &traffic::kNowRefused || difference.rule == &traffic::kNowAccepted;
}

bool is_about_rows(const traffic::Difference& difference) {
  using Kind = traffic::Topic::Kind;
  return !difference.topics.empty() && (difference.topics.front().kind == Kind::kLength ||
                                        difference.topics.front().kind == Kind::kOrder);
}

bool depends_on_data(const traffic::Difference& difference) {
  const Rule* rule = difference.rule;
  const bool is_of_shape = rule == &traffic::kFieldAdded || rule == &traffic::kFieldRemoved ||
                           rule == &traffic::kFieldRetyped || rule == &traffic::kFieldMoved;
  if (is_of_shape) {
    return contains(difference.pointer, "*");
  }
  return !is_about_acceptance(difference) && rule != &traffic::kRefusalChanged &&
         rule != &traffic::kStatusChanged;
}

}  // namespace semproof::probing
