#include "gates/traffic/comparison/causes.h"

#include <fmt/core.h>

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "gates/traffic/comparison/rules.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::traffic {
namespace {

struct Cause {
  const Difference* first;
  std::string key;
  std::vector<std::string> names{};
  std::vector<const Exchange*> exchanges{};
};

bool is_about_outcome(const Difference& difference) {
  const Rule* rule = difference.rule;
  return rule == &kNowRefused || rule == &kNowAccepted || rule == &kRefusalChanged ||
         rule == &kStatusChanged;
}

std::string name_of(const Difference& difference) {
  if (is_about_outcome(difference)) {
    return difference.before + " became " + difference.after;
  }
  const bool is_phrase = difference.rule == &kFieldMoved || difference.rule == &kAnswerUnknown ||
                         difference.what == "the body";
  return is_phrase ? difference.what : ticked(difference.what);
}

/// What makes two differences of one rule the same cause.
std::string key_of(const Difference& difference, const Exchange& exchange, const Recording& after) {
  if (difference.rule == &kAnswerValue) {
    // Values follow from the state behind a route more than from any one field.
    return exchange.method + " " + after.identifiers.shape_of(exchange.path());
  }
  if (difference.rule == &kRefusalChanged &&
      to_lower_ascii(difference.before) == to_lower_ascii(difference.after)) {
    return "the case of a code";
  }
  if (difference.rule == &kNowRefused || difference.rule == &kNowAccepted) {
    const std::string& refusal =
        difference.rule == &kNowRefused ? difference.after : difference.before;
    return difference.pointer.empty() ? refusal.substr(0, 3) : "a row";
  }
  return name_of(difference);
}

std::string message_of(const Cause& cause) {
  const Difference& first = *cause.first;
  std::string names = list_in_words(cause.names, is_about_outcome(first) ? 3 : 6);
  if (is_about_outcome(first) || first.rule == &kAnswerUnknown) {
    return names;
  }
  const std::map<const Rule*, std::string_view> verbs{
      {&kFieldAdded, "new in the answer"},   {&kFieldRemoved, "gone from the answer"},
      {&kFieldRetyped, "of another type"},   {&kFieldMoved, "moved"},
      {&kAnswerValue, "another value"},      {&kMessageReworded, "reworded"},
      {&kHeaderChanged, "another header"},   {&kInvariantRestored, "holds again"},
      {&kInvariantBroken, "no longer holds"}};
  const bool shows_values =
      cause.names.size() == 1 && (first.rule == &kAnswerValue || first.rule == &kFieldRetyped ||
                                  first.rule == &kHeaderChanged);
  return fmt::format("{}: {}{}", verbs.at(first.rule), names,
                     shows_values ? fmt::format(" ({} became {})", first.before, first.after) : "");
}

Finding finding_of(Cause& cause) {
  const Difference& first = *cause.first;
  const Exchange& exchange = *cause.exchanges.front();
  std::vector<std::string> steps;
  for (std::size_t index = 0; index < std::min<std::size_t>(cause.exchanges.size(), 3); ++index) {
    steps.push_back(cause.exchanges[index]->name());
  }
  steps.resize(cause.exchanges.size());
  Finding finding =
      change_finding(*first.rule, {exchange.location.file, exchange.location.position},
                     fmt::format("{}, in {}", message_of(cause), list_in_words(steps, 2)),
                     first.effect, first.level);
  finding.severity = first.effect == Effect::kUndecided ? Severity::kWarning : finding.severity;
  finding.before = first.before;
  finding.after = first.after;
  // A waiver for this cause must not stretch to another field or request.
  std::vector<std::string> parts =
      mapped(cause.exchanges, [](const auto* each) { return each->step; });
  append(parts, cause.names);
  sort_distinct(parts);
  finding.identity = to_hex(hash_bytes(cause.key + join(parts, "\n")));
  finding.hint = first.rule == &kInvariantRestored
                     ? "say in the changeset that the answer keeps its promise again; a client may "
                       "have worked around the fault"
                     : "";
  finding.fields
      .set("entries",
           Value::array(
               mapped(cause.exchanges, [](const auto* each) { return count_value(each->index); })))
      .set("body_pointer", Value::string(first.pointer));
  return finding;
}

std::string kind_of(const Difference& difference) {
  return fmt::format("{} {} ", difference.rule->id, to_string(difference.level));
}

/// Folds a cause that occurs in just the exchanges of another of its
/// kind, into that other one.
void merge_companions(std::vector<Cause>& causes) {
  std::map<std::pair<std::string, std::vector<const Exchange*>>, Cause*> by_exchanges;
  for (Cause& cause : causes) {
    const auto [at, added] =
        by_exchanges.try_emplace({kind_of(*cause.first), cause.exchanges}, &cause);
    if (!added) {
      append(at->second->names, std::move(cause.names));
      cause.exchanges.clear();
    }
  }
  std::erase_if(causes, [](const Cause& cause) { return cause.exchanges.empty(); });
}

}  // namespace

std::vector<Finding> group_causes(const std::vector<Compared>& compared, const Recording& after) {
  std::vector<Cause> causes;
  std::unordered_map<std::string, std::size_t> by_key;
  std::unordered_set<std::string> named;
  for (const auto& [pair, differences] : compared) {
    for (const Difference& difference : differences) {
      const auto [at, added] = by_key.try_emplace(
          kind_of(difference) + key_of(difference, *pair.second, after), causes.size());
      Cause& cause =
          added ? causes.emplace_back(Cause{&difference, at->first}) : causes[at->second];
      if (named.insert(cause.key + name_of(difference)).second) {
        cause.names.push_back(name_of(difference));
      }
      if (cause.exchanges.empty() || cause.exchanges.back() != pair.second) {
        cause.exchanges.push_back(pair.second);
      }
    }
  }
  merge_companions(causes);
  std::vector<Finding> findings;
  findings.reserve(causes.size());
  for (Cause& cause : causes) {
    findings.push_back(finding_of(cause));
  }
  return findings;
}

}  // namespace semproof::traffic
