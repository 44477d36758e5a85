#pragma once

#include "validator/finding/rule.h"

namespace semproof::validate {

extern const Rule kSchemaViolated;
extern const Rule kFormatViolated;
extern const Rule kSyntaxError;
extern const Rule kKeyRepeated;
extern const Rule kValidityUndecided;
extern const Rule kSchemaWarning;

}  // namespace semproof::validate
