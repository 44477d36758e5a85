#pragma once

#include <string>
#include <vector>

#include "gates/config/config.h"
#include "gates/report/report.h"

namespace semproof::changeset {

/// `changeset lint`: judges files, or the changesets in folders, by their text alone. Without
/// paths it takes those of the nearest .changeset folder. A subject is valid if the Changesets tool
/// can read it. Throws `InputError` for a path that cannot be opened.
Report lint(const std::vector<std::string>& paths, const Config& config);

}  // namespace semproof::changeset
