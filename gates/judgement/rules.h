#pragma once

#include "validator/finding/rule.h"

namespace semproof::judgement {

extern const Rule kSchemaViolated;
extern const Rule kFormatViolated;
extern const Rule kSyntaxError;
extern const Rule kKeyRepeated;
extern const Rule kValidityUndecided;

}  // namespace semproof::judgement
