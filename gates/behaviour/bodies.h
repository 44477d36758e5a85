#pragma once

#include <string>
#include <vector>

#include "gates/behaviour/difference.h"
#include "gates/behaviour/noise.h"

namespace semproof::behaviour {

/// What differs between two JSON bodies that are both accepted or both refusals. `keys` are the
/// user's names for matching rows.
std::vector<Difference> compare_bodies(const traffic::Exchange& before,
                                       const traffic::Exchange& after,
                                       const std::vector<std::string>& keys, Noise& noise);

}  // namespace semproof::behaviour
