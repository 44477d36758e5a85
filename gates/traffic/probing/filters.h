#pragma once

#include <cstddef>
#include <vector>

#include "gates/traffic/probing/runner.h"

namespace semproof::probing {

/// For a read that lists rows: each filter with values that the rows have, a search for a word of
/// each text, and each order in each direction. It reads the list first, so that has to be filled.
std::vector<Trial> vary_filters(std::size_t index, Runner& runner);

}  // namespace semproof::probing
