#pragma once

#include <vector>

#include "gates/traffic/comparison/answers.h"
#include "gates/traffic/comparison/difference.h"

namespace semproof::traffic {

/// What differs between the contents of two answers that are both accepted or both refusals.
std::vector<Difference> compare_bodies(const Value& before, const Value& after,
                                       const Answers& answers);

}  // namespace semproof::traffic
