#pragma once

#include "gates/config/config.h"
#include "gates/report/report.h"
#include "gates/traffic/comparison/grader.h"
#include "gates/traffic/comparison/recording.h"

namespace semproof::traffic {

/// What differs between two recordings, without a verdict. Throws `NotMeasured` if no exchange has
/// a partner. `repeat` may be null.
Report compare(const Recording& before, const Recording& after, const Recording* repeat,
               const Config& config, GradingOptions options = {});

}  // namespace semproof::traffic
