#pragma once

#include "validator/finding/rule.h"

namespace semproof::evidence {

extern const Rule kContractMoved;
extern const Rule kConfigChanged;

}  // namespace semproof::evidence
