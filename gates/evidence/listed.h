#pragma once

#include <set>
#include <string>
#include <vector>

#include "gates/evidence/gauge.h"
#include "gates/evidence/side_maker.h"

namespace semproof::evidence {

/// Measures the contracts that a configuration lists, and hands the results to `collector`. Returns
/// the files that they mention, among which no others are to be looked for.
std::set<std::string> measure_listed(const std::vector<Contract>& contracts,
                                     const Evidence& evidence, const Layout& layout, Gauge& gauge,
                                     SideMaker& maker, Collector& collector);

}  // namespace semproof::evidence
