#pragma once

#include <vector>

#include "gates/contracts/kind.h"
#include "gates/contracts/selection.h"

namespace semproof::contracts {

/// Sorts `files`, which are in order of name, among the kinds that read documents, and has each
/// compare its own. `frame` is a comparison of nothing yet.
Measurement measure_documents(const Comparison& frame, const Selection& selection,
                              std::vector<PathPair> files);

}  // namespace semproof::contracts
