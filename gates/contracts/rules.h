#pragma once

#include "validator/finding/rule.h"

namespace semproof::contracts {

extern const Rule kContractUnmeasured;
extern const Rule kChangeUncovered;

}  // namespace semproof::contracts
