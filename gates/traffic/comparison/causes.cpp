#include "gates/traffic/comparison/causes.h"

#include <fmt/core.h>

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "gates/traffic/comparison/grader.h"
#include "gates/traffic/comparison/rules.h"
#include "gates/traffic/comparison/wording.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::traffic {
namespace {

/// A message shows the values of this many fields, and only names the rest.
constexpr std::size_t kMaxDetails = 3;
/// A finding's `changes` has no more entries than this.
constexpr std::size_t kMaxChanges = 100;

struct Cause {
  const Difference* first;
  std::string key;
  std::vector<const Difference*> examples{};  ///< The first difference of each name.
  std::vector<const Exchange*> exchanges{};
};

/// What makes two differences of one rule the same cause.
std::string key_of(const Difference& difference, const Exchange& exchange, const Recording& after) {
  const Rule* rule = difference.rule;
  if (rule == &kAnswerValue || rule == &kRowsGone || rule == &kRowsReordered ||
      rule == &kWriteRepeated || needs_waiver(*rule)) {
    // These follow from the state behind a route more than from any one field.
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
  std::vector<std::string> parts;
  parts.reserve(cause.examples.size());
  for (const Difference* example : cause.examples) {
    parts.push_back(parts.size() < kMaxDetails ? detail_of(*example) : name_of(*example));
  }
  return heading_of(*cause.first) + list_in_words(parts, is_about_outcome(*cause.first) ? 3 : 6);
}

Value changes_of(const Cause& cause) {
  Value changes = Value::array();
  for (std::size_t at = 0; at < std::min(cause.examples.size(), kMaxChanges); ++at) {
    const Difference& example = *cause.examples[at];
    changes.push_back(Value()
                          .set("name", Value::string(example.what))
                          .set("pointer", Value::string(example.place))
                          .set("before", Value::string(example.before))
                          .set("after", Value::string(example.after)));
  }
  return changes;
}

Finding finding_of_cause(const Cause& cause) {
  const Exchange& exchange = *cause.exchanges.front();
  std::vector<std::string> steps;
  for (std::size_t index = 0; index < std::min<std::size_t>(cause.exchanges.size(), 3); ++index) {
    steps.push_back(cause.exchanges[index]->name());
  }
  steps.resize(cause.exchanges.size());
  Finding finding = finding_of(*cause.first, {exchange.location.file, exchange.location.position});
  finding.message = fmt::format("{}, in {}", message_of(cause), list_in_words(steps, 2));
  // A waiver for this cause must not stretch to another field or request.
  std::vector<std::string> parts =
      mapped(cause.exchanges, [](const auto* each) { return each->step; });
  append(parts, mapped(cause.examples, [](const Difference* each) { return name_of(*each); }));
  sort_distinct(parts);
  finding.identity = to_hex(hash_bytes(cause.key + join(parts, "\n")));
  finding.fields
      .set("entries",
           Value::array(
               mapped(cause.exchanges, [](const auto* each) { return count_value(each->index); })))
      .set("changes", changes_of(cause));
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
      append(at->second->examples, cause.examples);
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
        cause.examples.push_back(&difference);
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
    findings.push_back(finding_of_cause(cause));
  }
  return findings;
}

}  // namespace semproof::traffic
