#pragma once

// The kind `zod`: the schemas that a module exports, of Zod 4 or of any library that offers
// Standard JSON Schema. Loading the module runs the repository's code, so it is never discovered.

#include <string>
#include <vector>

#include "gates/contracts/kind.h"

namespace semproof::contracts {

bool zod_reads(std::string_view path);

/// Always `kNone`: only semproof.yaml or `--kind` may ask for this kind.
Confidence detect_zod(const Candidate& candidate);

Measurement compare_zod(const Comparison& comparison);

}  // namespace semproof::contracts
