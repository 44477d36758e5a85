#pragma once

#include "gates/contracts/manifest/manifest_pair.h"

namespace semproof::contracts {

/// Compares what the package asks of its users: `engines`, `peerDependencies` with their
/// `optional`, `os`, `cpu` and `libc`. Both sides must exist.
void compare_requirements(ManifestPair& pair);

}  // namespace semproof::contracts
