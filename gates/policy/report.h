#pragma once

#include "gates/policy/assessment.h"
#include "gates/report/report.h"

namespace semproof::policy {

/// The report of `check`, which `release` shares.
Report report_of(const Assessment& assessment);

}  // namespace semproof::policy
