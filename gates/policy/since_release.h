#pragma once

#include <set>
#include <string>

#include "gates/policy/assessment.h"

// Evidence that starts at a package's last release. Each package has its own, so packages are
// grouped by the commit of their tag, each group is measured alone, and the results are joined.

namespace semproof::policy {

/// What became of these packages' contracts since a commit, which need not be an ancestor.
/// `assessment` is the one that asks.
Evidence measure_since(const std::string& commit, const std::set<std::string>& packages,
                       const Assessment& assessment, evidence::Request request);

/// For each package whose version the branch raises, puts the evidence since its last release in
/// place of the branch's: a "Version Packages" branch changes no contract itself, and answers for
/// all that it ships. Reports a version that goes down.
void measure_new_versions(Assessment& assessment, changeset::ReleaseHistory& history,
                          const evidence::Request& request);

/// The evidence for `assess_release`, not yet weighed.
Assessment measure_release(const evidence::Request& request, const Terms& terms);

}  // namespace semproof::policy
