#pragma once

#include "gates/diff/kind.h"

namespace semproof::diff {

Likeness detect_openapi(std::string_view path, const Value& root);

/// Gives a subject for each file, and one for each of its operations, `file#GET /path`.
Measurement compare_openapi(const Comparison& comparison);

}  // namespace semproof::diff
