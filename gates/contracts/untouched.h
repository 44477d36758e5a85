#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "gates/contracts/kind.h"
#include "gates/contracts/selection.h"

namespace semproof::contracts {

/// Takes out the files that did not change and refer to no other file, without parsing them.
/// `self_contained` is as in `Selection`.
void drop_untouched(std::vector<PathPair>& files, const Comparison& frame,
                    std::unordered_set<std::string>* self_contained);

}  // namespace semproof::contracts
