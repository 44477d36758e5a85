#pragma once

#include "gates/config/branch.h"
#include "gates/report/report.h"

namespace semproof::docs_drift {

/// The `docs-drift` gate. The pages that name something which changed are advice; only an example
/// that breaks its schema fails.
Report run(const BranchRequest& request);

}  // namespace semproof::docs_drift
