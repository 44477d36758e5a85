#pragma once

#include <cstddef>
#include <vector>

#include "gates/traffic/probing/runner.h"

namespace semproof::probing {

// Trials about who asks, and about what came before. They send seeds as they are.

/// The seed from each other identity, from nobody and with a false token: on the main identity's
/// things, and on the sender's own.
std::vector<Trial> vary_identity(std::size_t seed, Runner& runner);

/// For a write: every read after it, the same write twice, and each other request on the thing that
/// it changed or deleted, also by other identities and with the tag that it had before.
std::vector<Trial> vary_history(std::size_t seed, Runner& runner);

/// For a read: a revalidation, and its next pages.
std::vector<Trial> follow_answer(std::size_t seed, Runner& runner);

/// A login with each field missing or wrong, and a read after a logout. These may lock a user out,
/// so they come last.
std::vector<Trial> vary_session(const traffic::Scenario& scenario, Runner& runner);

}  // namespace semproof::probing
