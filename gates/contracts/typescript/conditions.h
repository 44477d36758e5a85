#pragma once

// A package may have other types under a condition of its `exports`, such as `browser`. One program
// cannot hold both, so the child is asked once more for each such condition.

#include <vector>

#include "gates/contracts/typescript/inquiry.h"

namespace semproof::typescript {

/// Like `ask`. A difference that only a condition shows has that condition's name.
std::vector<PackageFacts> ask_under_each_condition(const Inquiry& inquiry,
                                                   const contracts::Comparison& comparison);

}  // namespace semproof::typescript
