#pragma once

#include "validator/document/document.h"

namespace semproof::openapi {

/// A Swagger 2.0 document in the layout of OpenAPI 3.0. Values keep their positions, and
/// `definitions` stays where it is, so that references to schemas still lead there.
Document convert_swagger(const Document& swagger);

}  // namespace semproof::openapi
