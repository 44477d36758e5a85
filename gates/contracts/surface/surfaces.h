#pragma once

#include "gates/contracts/kind.h"

namespace semproof::contracts {

Confidence detect_surface(std::string_view path, const Value& root);

/// The shards of a folder are read as one set, so a name that moves between them is no change.
Measurement compare_surfaces(const Comparison& comparison);

}  // namespace semproof::contracts
