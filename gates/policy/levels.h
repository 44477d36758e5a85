#pragma once

#include <string>
#include <vector>

#include "gates/policy/assessment.h"

namespace semproof::policy {

/// Fills `packages` with each one's declared level, and adds a finding where that is missing or
/// untrue. For a service, which declares nothing, it makes each break an error.
void hold_levels(Assessment& assessment);

/// The packages that the conventions want named although no contract of theirs changed.
std::vector<std::string> otherwise_changed_packages(const Evidence& evidence);

}  // namespace semproof::policy
