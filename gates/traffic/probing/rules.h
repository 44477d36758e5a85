#pragma once

#include "validator/finding/rule.h"

namespace semproof::probing {

extern const Rule kLimitMoved;
extern const Rule kProbeIncomplete;
extern const Rule kOperationUncovered;

}  // namespace semproof::probing
