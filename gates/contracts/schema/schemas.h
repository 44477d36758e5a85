#pragma once

#include <string_view>

#include "gates/contracts/kind.h"

namespace semproof::contracts {

/// A `$schema` that names a draft is plain; without one the keywords decide.
Confidence detect_schema(std::string_view path, const Value& root);

/// Judges each schema file, or each entry of a bundle whose root constrains nothing.
Measurement compare_schemas(const Comparison& comparison);

/// Whether the value of a `$schema` names one of JSON Schema's own drafts.
bool is_standard_dialect(std::string_view uri);

}  // namespace semproof::contracts
