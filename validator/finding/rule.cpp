#include "validator/finding/rule.h"

#include <algorithm>
#include <tuple>

namespace semproof {
namespace {

constinit const Rule* newest_rule = nullptr;

}  // namespace

Rule::Rule(const RuleText& text) noexcept : RuleText(text), next_(newest_rule) {
  newest_rule = this;
}

std::vector<const Rule*> Rule::all() {
  std::vector<const Rule*> rules;
  for (const Rule* rule = newest_rule; rule != nullptr; rule = rule->next_) {
    rules.push_back(rule);
  }
  std::sort(rules.begin(), rules.end(), [](const Rule* left, const Rule* right) {
    return std::tie(left->gate, left->id) < std::tie(right->gate, right->id);
  });
  return rules;
}

const Rule* Rule::find(std::string_view id) {
  const Rule* rule = newest_rule;
  while (rule != nullptr && rule->id != id) {
    rule = rule->next_;
  }
  return rule;
}

}  // namespace semproof
