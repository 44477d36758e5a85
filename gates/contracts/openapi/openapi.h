#pragma once

#include "gates/contracts/kind.h"
#include "gates/contracts/openapi/api_schemas.h"

namespace semproof::contracts {

Confidence detect_openapi(std::string_view path, const Value& root);

/// Gives a subject for each file, and one for each of its operations, `file#GET /path`.
Measurement compare_openapi(const Comparison& comparison);

/// One side of an API description.
struct ApiSide {
  DocumentPtr document;  ///< Null if the file is new, or gone.
  schema::Loader load{};
  Describe describe = [](const InputError& error) { return error; };
};

/// The same for one file, which reports call `name`.
Measurement compare_descriptions(const std::string& name, const ApiSide& before,
                                 const ApiSide& after, const Options& options);

}  // namespace semproof::contracts
