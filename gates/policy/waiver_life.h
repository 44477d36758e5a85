#pragma once

#include <vector>

#include "gates/policy/assessment.h"

// A waiver lasts from the branch that adds it until its change is released. In between it matches
// nothing on other branches, and still excuses its finding in `release`. Once a release's
// semproof.yaml has it, it is spent: it would otherwise excuse the same break if that ever came
// back.

namespace semproof::policy {

/// Ends each waiver that names one of these findings, and that the package's last release had
/// already. One that would fit any later change, too, ends for other branches once it has merged.
void end_spent_waivers(const std::vector<Finding>& findings, Assessment& assessment,
                       changeset::ReleaseHistory& history);

/// The waivers that matched nothing. One that the branch adds is an error, unless `release` needs
/// it. One that came from the base is at most a warning.
std::vector<Finding> unused_on_branch(const Assessment& assessment,
                                      changeset::ReleaseHistory& history,
                                      const evidence::Request& request);

/// A warning for each waiver that matches nothing since the last release.
std::vector<Finding> unused_in_release(const Assessment& assessment);

}  // namespace semproof::policy
