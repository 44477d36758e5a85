#pragma once

#include <vector>

#include "gates/contracts/zod/schema_pair.h"
#include "gates/contracts/zod/side.h"

namespace semproof::contracts::zod {

/// Has the real schemas of both sides parse each witness. One that they do not confirm is dropped,
/// and a break that is left without any becomes undecided. Throws `NotMeasured`.
void confirm_witnesses(std::vector<SchemaPair>& pairs, Side& before, Side& after);

}  // namespace semproof::contracts::zod
