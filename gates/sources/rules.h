#pragma once

#include "validator/finding/rule.h"

namespace semproof::sources {

extern const Rule kSchemaWarning;

}  // namespace semproof::sources
