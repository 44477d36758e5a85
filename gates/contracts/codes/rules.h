#pragma once

#include "validator/finding/rule.h"

namespace semproof::contracts {

extern const Rule kCodeAdded;
extern const Rule kCodeRemoved;
extern const Rule kCodeRenumbered;
extern const Rule kCodeRenamed;
extern const Rule kCodeStatusChanged;
extern const Rule kCodeReworded;
extern const Rule kCodeMoved;

}  // namespace semproof::contracts
