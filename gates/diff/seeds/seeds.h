#pragma once

#include "gates/diff/kind.h"

namespace semproof::diff {

Likeness detect_seeds(std::string_view path, const Value& root);

/// Pairs datasets by object and records by key.
Measurement compare_seeds(const Comparison& comparison);

}  // namespace semproof::diff
