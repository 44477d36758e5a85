#pragma once

#include "validator/document/document.h"
#include "validator/schema/graph.h"

namespace semproof::openapi {

/// A Swagger 2.0 document in the layout of OpenAPI 3.0. Values keep their positions, and
/// `definitions` stays where it is, so that references to schemas still lead there. Path items,
/// parameters and responses of other files are copied in. Each entry of `parameters` and
/// `responses` becomes one of `components`: null if it is used, else an operation that has only it.
Document convert_swagger(const Document& swagger, const schema::Loader& load);

/// Gives the documents of `load` with Swagger's words for schemas, such as `x-nullable`, in those
/// of OpenAPI 3.0.
schema::Loader swagger_loader(schema::Loader load);

}  // namespace semproof::openapi
