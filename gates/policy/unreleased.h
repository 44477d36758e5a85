#pragma once

#include "gates/policy/assessment.h"

namespace semproof::policy {

/// Only what was released can break. Where a branch takes back something that came after the
/// package's last release, this makes the finding no break, and no level is asked for it.
///
/// It measures again from the release, so it does so only for a package that would otherwise be
/// told to declare more, and only if the package's very version is tagged. The findings must have
/// been graded.
void discount_unreleased(Assessment& assessment, changeset::ReleaseHistory& history,
                         const evidence::Request& request);

}  // namespace semproof::policy
