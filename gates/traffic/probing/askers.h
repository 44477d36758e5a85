#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "gates/traffic/probing/runner.h"

namespace semproof::probing {

// Trials about who asks. They send seeds as they are.

Act sent_by(Act act, const std::string& identity);

/// The seed from each identity and from nobody, on the main identity's things.
std::vector<Trial> ask_everyone(std::size_t index, Runner& runner);

/// The seed with false credentials, and from each other identity: on its own things, below its own
/// parent, and with each flag and choice.
std::vector<Trial> vary_identity(std::size_t index, Runner& runner);

/// A login with each field missing or wrong, and a read after a logout. These may lock a user out,
/// so they come last.
std::vector<Trial> vary_session(const traffic::Scenario& scenario, Runner& runner);

}  // namespace semproof::probing
