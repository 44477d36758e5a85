#pragma once

#include "gates/policy/terms.h"
#include "gates/report/report.h"
#include "validator/base/date.h"

namespace semproof::policy {

/// Weighs the evidence, and holds the branch's declarations to it.
Report report_on_branch(Evidence evidence, const Terms& terms, Date today);

}  // namespace semproof::policy
