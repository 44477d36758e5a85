#pragma once

#include <vector>

#include "gates/policy/assessment.h"

namespace semproof::policy {

/// A warning for each waiver that the branch adds or extends, and each rule that it lowers. They
/// count, since a branch must be able to bring its waiver along, so the reviewer has to see them.
std::vector<Finding> find_leniency(const Assessment& assessment);

}  // namespace semproof::policy
