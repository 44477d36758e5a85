#pragma once

#include "gates/policy/terms.h"

namespace semproof::policy {

/// Gives each finding about a change its level under `rules` and the policy.
void grade_findings(Evidence& evidence);

/// Adds up each package's graded findings, less those that are waived.
void total_packages(Evidence& evidence);

}  // namespace semproof::policy
