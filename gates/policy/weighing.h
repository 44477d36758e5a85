#pragma once

#include <vector>

#include "gates/policy/terms.h"

namespace semproof::policy {

/// Gives each finding about a change its level under `rules` and the policy.
void grade_findings(Evidence& evidence);

/// Brings the subjects of findings that were made less severe into line with all their findings.
void settle_subjects(const std::vector<const Finding*>& lowered, Evidence& evidence);

/// Adds up each package's graded findings, less those that are waived.
void total_packages(Evidence& evidence);

}  // namespace semproof::policy
