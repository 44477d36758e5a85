#pragma once

#include <string_view>

#include "gates/diff/kind.h"

namespace semproof::diff {

/// A `$schema` that names a draft is plain; without one the keywords decide.
Likeness detect_schema(std::string_view path, const Value& root);

/// Judges each schema file, or each entry of a bundle whose root constrains nothing.
Measurement compare_schemas(const Comparison& comparison);

}  // namespace semproof::diff
