#pragma once

#include <map>
#include <string>

#include "gates/policy/assessment.h"

namespace semproof::policy {

/// Takes out of the evidence what a package shows since its release only because a sibling that it
/// depends on has moved on. `released` has the workspace at the commit of each of the baselines.
void drop_inherited(const std::map<std::string, changeset::Workspace>& released,
                    Assessment& assessment);

}  // namespace semproof::policy
