#pragma once

#include <vector>

#include "gates/traffic/probing/confirmation.h"

namespace semproof::probing {

/// The findings, a subject for each operation, and the tables of coverage and of access.
Probed report_on(const std::vector<Confirmed>& confirmed, const Logbook& logbook,
                 const traffic::Scenario& scenario, const Options& options);

}  // namespace semproof::probing
