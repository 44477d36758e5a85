#pragma once

#include "validator/finding/rule.h"

namespace semproof::contracts {

extern const Rule kSchemaAdded;
extern const Rule kSchemaRemoved;
extern const Rule kContractWarning;

}  // namespace semproof::contracts
