#pragma once

#include <vector>

#include "gates/traffic/session/scenario.h"

namespace semproof::traffic {

/// The scenario that asks again what a recording asked of its API. Where a request repeats an id, a
/// cursor, a tag or a token that an earlier answer gave, the earlier step captures it. The recorded
/// value stays in `variables`, for when the new answer has none.
Scenario replay_of(const std::vector<Exchange>& exchanges);

}  // namespace semproof::traffic
