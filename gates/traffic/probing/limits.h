#pragma once

#include <cstddef>

#include "gates/traffic/probing/runner.h"

namespace semproof::probing {

/// What can be measured of the field: its value, its length or its count; nothing for an id, a
/// choice or a flag.
std::optional<Limit::Scale> scale_of(const Field& field);

/// Finds how far each build lets the field go, upwards and downwards, and notes a limit that moved.
void find_limits(std::size_t seed, const Field& field, Runner& runner, Logbook& logbook);

}  // namespace semproof::probing
