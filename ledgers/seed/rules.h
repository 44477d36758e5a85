#pragma once

#include "validator/finding/rule.h"

namespace semproof::seed {

extern const Rule kSeedShape;
extern const Rule kSeedField;
extern const Rule kSeedValue;
extern const Rule kSeedKey;
extern const Rule kSeedReference;
extern const Rule kSeedOrder;
extern const Rule kSeedDuplicates;
extern const Rule kSeedModeRefused;
extern const Rule kSeedStateUndeclared;
extern const Rule kSeedLoadError;
extern const Rule kSeedOverwrite;
extern const Rule kSeedUnevaluated;

}  // namespace semproof::seed
