#pragma once

#include <vector>

#include "validator/schema/graph.h"

namespace semproof::schema {

/// The work of `Graph::verify`. Internal; the Store's lock is not held.
std::vector<Warning> verify_reachable(const Node& root, std::optional<InputError>* endless);

}  // namespace semproof::schema
