#pragma once

#include <vector>

#include "gates/contracts/kind.h"
#include "gates/contracts/selection.h"

namespace semproof::contracts {

/// Hands each kind that reads code its packages, and its files, which it takes out of `files`.
/// `frame` is a comparison of nothing yet.
Measurement measure_code(const Comparison& frame, const Selection& selection,
                         std::vector<PathPair>& files);

}  // namespace semproof::contracts
