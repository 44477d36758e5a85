#pragma once

#include <vector>

#include "ledgers/seed/dataset.h"
#include "ledgers/seed/objects.h"

namespace semproof::seed {

/// What is wrong with well-formed datasets, whatever a database holds. `objects` may be null.
std::vector<Finding> lint(const std::vector<Dataset>& datasets, const Objects* objects,
                          const std::vector<Mode>& allowed_modes);

}  // namespace semproof::seed
