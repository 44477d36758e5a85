#pragma once

#include "validator/finding/rule.h"

namespace semproof::codes {

extern const Rule kCodeMalformed;
extern const Rule kOwnerMalformed;
extern const Rule kCodeRepeated;
extern const Rule kCodeNumberShared;
extern const Rule kCodeStandard;
extern const Rule kCodeSynonym;
extern const Rule kLedgerWaiverInvalid;
extern const Rule kCodeUnregistered;
extern const Rule kCodeUnused;
extern const Rule kCodeCasing;
extern const Rule kCodeProvenance;
extern const Rule kCodeUnresolved;

}  // namespace semproof::codes
