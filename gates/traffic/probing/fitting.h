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

/// Sends an accepted write again. If that is refused, finds what must be unique in it, or which
/// other writes must come before it.
void make_repeatable(std::size_t seed, Runner& runner);

/// Gives a seed's fields the values that answers have shown for them: ids, and words to search for.
void add_sighted_values(std::size_t seed, Runner& runner, Sightings& sightings);

}  // namespace semproof::probing
