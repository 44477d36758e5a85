#pragma once

#include <string>
#include <vector>

#include "gates/check/contracts.h"
#include "gates/check/evidence.h"
#include "gates/diff/surroundings.h"

namespace semproof::check {

/// Where the references of trees that lie at `mount` may lead. `contracts` must outlive it.
diff::Surroundings surroundings_of(const Evidence& evidence, const std::vector<Contract>& contracts,
                                   const std::string& mount);

}  // namespace semproof::check
