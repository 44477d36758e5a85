#pragma once

#include <map>
#include <string>
#include <vector>

#include "gates/traffic/session/scenario.h"

namespace semproof::probing {

/// Makes an identity of each login among the steps and of each set of credentials that they spell
/// out, and says of every other step who asks. Afterwards there is at least one identity.
///
/// Returns, for each identity that logged in among the steps, how many steps came before.
std::map<std::string, std::size_t> cast_identities(traffic::Scenario& scenario);

}  // namespace semproof::probing
