#pragma once

#include <vector>

#include "gates/traffic/comparison/difference.h"
#include "gates/traffic/comparison/recording.h"
#include "validator/finding/finding.h"

namespace semproof::traffic {

/// A pair of exchanges, and how they differ.
struct Compared {
  Pair pair;
  std::vector<Difference> differences;
};

/// A finding for each cause, with the indexes of its exchanges in `entries`. Differences of one
/// kind and name are one cause, and so are those of one kind that occur only together.
std::vector<Finding> group_causes(const std::vector<Compared>& compared, const Recording& after);

}  // namespace semproof::traffic
