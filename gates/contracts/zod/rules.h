#pragma once

#include "validator/finding/rule.h"

// What JSON Schema can say of a Zod schema is reported under the comparer's rules.

namespace semproof::contracts {

extern const Rule kSchemaCodeChanged;
extern const Rule kWitnessUnconfirmed;

}  // namespace semproof::contracts
