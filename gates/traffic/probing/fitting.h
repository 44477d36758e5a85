#pragma once

#include <cstddef>

#include "gates/traffic/probing/drafts.h"
#include "gates/traffic/probing/runner.h"
#include "gates/traffic/probing/sightings.h"

namespace semproof::probing {

/// Looks for a request of the draft that the servers accept, and makes it the seed's. It tries ids
/// and values from earlier answers, other identities, and other writes before it. Then it adds
/// every optional member that stays accepted.
void fit(const Draft& draft, std::size_t seed, Runner& runner, Panel& panel, Sightings& sightings);

}  // namespace semproof::probing
