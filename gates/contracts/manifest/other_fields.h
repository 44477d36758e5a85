#pragma once

#include "gates/contracts/manifest/manifest_pair.h"

namespace semproof::contracts {

/// Names the changed fields that nothing compares and that can matter to users, and the compared
/// ones that have the wrong shape. Both sides must exist.
void account_for_other_fields(ManifestPair& pair);

}  // namespace semproof::contracts
