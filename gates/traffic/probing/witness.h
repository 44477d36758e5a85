#pragma once

#include <vector>

#include "gates/traffic/probing/confirmation.h"

namespace semproof::probing {

/// A finding's `witness`: steps that need nothing but the scenario's variables, and the two answers
/// to the last of them.
Value witness_of(const Confirmed& confirmed, const traffic::Scenario& scenario);

/// A scenario with the steps of all the witnesses, and without a secret.
traffic::Scenario scenario_of(const std::vector<const Confirmed*>& confirmed,
                              const traffic::Scenario& scenario);

}  // namespace semproof::probing
