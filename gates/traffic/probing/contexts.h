#pragma once

#include <cstddef>
#include <vector>

#include "gates/traffic/probing/logbook.h"

namespace semproof::probing {

/// Indexes into a journal, in order.
using Entries = std::vector<std::size_t>;

/// Ever larger sets of earlier steps that a suspect may need, beyond those that give its variables.
std::vector<Entries> contexts_of(const Suspect& suspect);

}  // namespace semproof::probing
