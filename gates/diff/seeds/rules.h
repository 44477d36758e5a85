#pragma once

#include "validator/finding/rule.h"

namespace semproof::diff {

extern const Rule kSeedAdded;
extern const Rule kSeedChanged;
extern const Rule kSeedKeyChanged;

}  // namespace semproof::diff
