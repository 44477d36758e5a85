#pragma once

#include "validator/finding/rule.h"

namespace semproof::contracts {

extern const Rule kSeedAdded;
extern const Rule kSeedChanged;
extern const Rule kSeedKeyChanged;

}  // namespace semproof::contracts
