#pragma once

#include "gates/traffic/probing/runner.h"

namespace semproof::probing {

/// Runs the trials of every seed, within the examiner's allowance.
void explore(const traffic::Scenario& scenario, const Options& options, Runner& runner,
             Examiner& examiner, Logbook& logbook);

}  // namespace semproof::probing
