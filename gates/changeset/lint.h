#pragma once

#include <string>
#include <vector>

#include "gates/config/sections/conventions.h"
#include "gates/report/report.h"

namespace semproof::changeset {

/// `changeset lint`: judges files, or the changesets in folders, by their text alone. A subject is
/// valid if the Changesets tool can read it. Throws `InputError` for a path that cannot be opened.
Report lint(const std::vector<std::string>& paths, const Conventions& conventions);

}  // namespace semproof::changeset
