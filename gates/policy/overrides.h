#pragma once

#include <vector>

#include "gates/config/config.h"
#include "gates/config/sections/rules.h"
#include "validator/finding/finding.h"

// The `rules` of semproof.yaml, which mean the same in every command.

namespace semproof::policy {

/// Throws `InputError`, with a suggestion, if `rules` names one that does not exist.
const RuleSettings& known_rules(const Config& config);

/// Gives a finding about a change the `effect` and `level` that are set for its rule. One that is
/// undecided stays so: a setting cannot stand in for a measurement.
void override_change(Finding& finding, const RuleSettings& rules);

/// Gives the findings that are not about a change the `severity` that is set for their rules.
void override_severities(const RuleSettings& rules, std::vector<Finding>& findings);

}  // namespace semproof::policy
