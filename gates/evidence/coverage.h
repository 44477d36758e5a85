#pragma once

#include "gates/evidence/collector.h"

namespace semproof::evidence {

/// Gives each changed file its row, and each package its count of uncovered files. Call it once,
/// after everything has been measured.
void account_for_changes(Evidence& evidence, Collector& collector, const Layout& layout,
                         const Request& request);

}  // namespace semproof::evidence
