#pragma once

// Strictly, `nullable` does nothing beside `allOf`, `oneOf` or an `enum` without null, or since
// OpenAPI 3.1. But it is how a nullable reference is written, and generators honour it. So in an
// API, a schema that says so takes null, although no validator would confirm that.

#include "validator/causes/survey.h"

namespace semproof::causes {

/// Reports a `nullable` that came or went where no validator can tell.
void compare_nullable(Survey& survey, Site& site);

/// Whether one side takes null and the other only says so. Then null is exempted: it is no change.
bool exempt_respelt_null(Survey& survey, Site& site);

}  // namespace semproof::causes
