#pragma once

#include "gates/policy/terms.h"
#include "gates/policy/waivers.h"

namespace semproof::policy {

/// Applies the overrides, the waivers and the policy to the findings, and totals each package.
void weigh_evidence(Evidence& evidence, Waivers& waivers);

}  // namespace semproof::policy
