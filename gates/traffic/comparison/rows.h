#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "gates/traffic/comparison/noise.h"

namespace semproof::traffic {

/// The indexes of the items that are the same row, in the old order. Objects are matched by the
/// first of `keys`, or else of the usual keys, that tells them apart; anything else by its value.
/// Where nothing matches, positions do.
std::vector<std::pair<std::size_t, std::size_t>> match_rows(std::span<const Value> before,
                                                            std::span<const Value> after,
                                                            const std::vector<std::string>& keys,
                                                            const Noise& noise);

}  // namespace semproof::traffic
