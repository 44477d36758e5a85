#pragma once

#include "gates/contracts/kind.h"

namespace semproof::contracts {

Confidence detect_surface(std::string_view path, const Value& root);

/// The shards of a folder are read as one set, so a name that moves between them is no change.
/// `kind: surface` was once the way to name a package.json, so one is handed on to `manifest`.
Measurement compare_surfaces(const Comparison& comparison);

}  // namespace semproof::contracts
