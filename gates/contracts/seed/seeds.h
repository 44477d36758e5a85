#pragma once

#include "gates/contracts/kind.h"

namespace semproof::contracts {

Confidence detect_seeds(std::string_view path, const Value& root);

/// Pairs datasets by object and records by key.
Measurement compare_seeds(const Comparison& comparison);

}  // namespace semproof::contracts
