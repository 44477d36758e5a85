#pragma once

#include <string>
#include <vector>

#include "gates/traffic/comparison/difference.h"
#include "gates/traffic/comparison/noise.h"

namespace semproof::traffic {

/// What differs between two JSON bodies that are both accepted or both refusals. `keys` are the
/// user's names for matching rows.
std::vector<Difference> compare_bodies(const Exchange& before, const Exchange& after,
                                       const std::vector<std::string>& keys, Noise& noise);

}  // namespace semproof::traffic
