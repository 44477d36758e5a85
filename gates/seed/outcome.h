#pragma once

#include "ledgers/seed/load.h"

namespace semproof::seed {

/// The report's `plan`: the load's result, its receipt and its reseed verdict. `has_datasets` is
/// false if nothing was declared, so that no load ran.
Value plan_value(const Load& load, Store& store, const LoadOptions& options, bool has_datasets);

}  // namespace semproof::seed
