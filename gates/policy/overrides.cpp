#include "gates/policy/overrides.h"

#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/spelling.h"

namespace semproof::policy {
namespace {

Level usual_level(Effect effect) {
  if (effect == Effect::kNarrowing) {
    return Level::kMajor;
  }
  return effect == Effect::kRestored || effect == Effect::kCosmetic ? Level::kPatch : Level::kMinor;
}

}  // namespace

const RuleSettings& known_rules(const Config& config) {
  const auto& rules = config.get<RuleSettings>();
  for (const auto& [id, override] : rules.overrides) {
    if (Rule::find(id) == nullptr) {
      const auto near = nearest_name(id, mapped(Rule::all(), [](auto* rule) { return rule->id; }));
      throw InputError(
          override.location, "there is no rule `" + id + "`",
          near ? "did you mean `" + *near + "`?" : "`semproof explain` lists the rules");
    }
  }
  return rules;
}

void override_change(Finding& finding, const RuleSettings& rules) {
  const RuleOverride override = rules.of(finding.rule->id);
  if (!finding.effect || finding.effect == Effect::kUndecided ||
      !(override.effect || override.level)) {
    return;
  }
  if (override.effect) {
    finding.effect = override.effect;
    finding.breaking = override.effect == Effect::kNarrowing;
    finding.level = usual_level(*override.effect);
  }
  finding.level = override.level.value_or(finding.level);
  finding.breaking = finding.breaking && finding.level == Level::kMajor;
}

void override_severities(const RuleSettings& rules, std::vector<Finding>& findings) {
  for (Finding& finding : findings) {
    if (!finding.effect) {
      finding.severity = rules.of(finding.rule->id).severity.value_or(finding.severity);
    }
  }
}

}  // namespace semproof::policy
