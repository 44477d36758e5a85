#pragma once

#include <set>
#include <string>
#include <vector>

#include "gates/evidence/entries.h"
#include "gates/evidence/evidence.h"
#include "gates/sources/reach.h"

namespace semproof::evidence {

/// The dependencies of which a package.json on the branch asks for another version.
std::set<std::string> bumped_dependencies(const Branch& branch);

/// Where the references of trees that lie at `mount` may lead. `contracts` must outlive it.
sources::Reach reach_of(const Evidence& evidence, const std::vector<Contract>& contracts,
                        const std::set<std::string>& bumped, const std::string& mount);

}  // namespace semproof::evidence
