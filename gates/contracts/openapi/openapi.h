#pragma once

#include "gates/contracts/kind.h"

namespace semproof::contracts {

Confidence detect_openapi(std::string_view path, const Value& root);

/// Gives a subject for each file, and one for each of its operations, `file#GET /path`.
Measurement compare_openapi(const Comparison& comparison);

}  // namespace semproof::contracts
