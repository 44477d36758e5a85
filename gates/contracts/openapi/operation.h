#pragma once

#include <vector>

#include "gates/contracts/openapi/lifecycle.h"
#include "gates/contracts/openapi/payloads.h"

namespace semproof::contracts {

/// What a change does to one operation. Each message starts with the operation's name.
std::vector<Finding> compare_operation(const openapi::Operation& before,
                                       const openapi::Operation& after, PayloadJudge& payloads,
                                       const Lifecycle& lifecycle, bool strict);

}  // namespace semproof::contracts
