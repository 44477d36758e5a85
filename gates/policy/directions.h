#pragma once

#include <string>
#include <vector>

#include "gates/policy/assessment.h"

namespace semproof::policy {

/// Holds the declaration lines of the branch's changesets to the evidence.
std::vector<Finding> hold_directions(const Assessment& assessment);

/// Holds the lines of a pull request's description to the evidence and to the changesets.
std::vector<Finding> hold_pull_request(const std::string& file, const Assessment& assessment);

/// The evidence of several packages as one.
PackageChange total_of(const std::vector<const PackageChange*>& changes);

}  // namespace semproof::policy
