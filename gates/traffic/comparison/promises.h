#pragma once

#include <vector>

#include "gates/traffic/comparison/conformance.h"
#include "gates/traffic/comparison/difference.h"
#include "gates/traffic/comparison/routes.h"

// What an answer was promised to keep to. Each function adds to what was `found` in the answers,
// and takes away or leaves out what would say the same thing twice.

namespace semproof::traffic {

/// The invariants of semproof.yaml, and those of batches and receipts.
void compare_invariants(const Exchange& before, const Exchange& after, const RouteTable& routes,
                        std::vector<Difference>& found);

/// The parts of an OpenAPI description that the old answer kept to, and the new one does not.
void compare_conformance(const Exchange& before, const Exchange& after, Conformance& description,
                         const openapi::Operation& operation, std::vector<Difference>& found);

}  // namespace semproof::traffic
