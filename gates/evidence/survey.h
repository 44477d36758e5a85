#pragma once

#include <string>

#include "gates/evidence/collector.h"

namespace semproof::evidence {

/// Measures the contracts that either configuration lists, and those that it has found below
/// `folder`, and hands the results to `collector`.
void survey_contracts(Evidence& evidence, const Layout& layout, Collector& collector,
                      const Request& request, const std::string& folder);

}  // namespace semproof::evidence
