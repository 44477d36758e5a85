#pragma once

#include <cstddef>
#include <vector>

#include "gates/traffic/probing/runner.h"

namespace semproof::probing {

// Trials about what came before. They send seeds as they are.

/// For a write: every read after it, the same write twice, and each other request on the thing that
/// it changed or deleted, also by other identities and with the tag that it had before.
std::vector<Trial> vary_history(std::size_t index, Runner& runner);

/// For a read: a revalidation, and its next pages.
std::vector<Trial> follow_answer(std::size_t index, Runner& runner);

}  // namespace semproof::probing
