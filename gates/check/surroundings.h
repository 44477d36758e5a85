#pragma once

#include <set>
#include <string>
#include <vector>

#include "gates/check/contracts.h"
#include "gates/check/evidence.h"
#include "gates/diff/surroundings.h"

namespace semproof::check {

/// The dependencies of which a package.json on the branch asks for another version.
std::set<std::string> bumped_dependencies(const Branch& branch);

/// Where the references of trees that lie at `mount` may lead. `contracts` must outlive it.
diff::Surroundings surroundings_of(const Evidence& evidence, const std::vector<Contract>& contracts,
                                   const std::set<std::string>& bumped, const std::string& mount);

}  // namespace semproof::check
