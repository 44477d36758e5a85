#pragma once

#include "gates/contracts/manifest/manifest_pair.h"

namespace semproof::contracts {

/// Compares what can be imported and run: `exports`, `main`, `module`, `types`, `type` and `bin`.
void compare_entries(ManifestPair& pair);

}  // namespace semproof::contracts
