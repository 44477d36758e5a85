#pragma once

// The kind `manifest`: what a package.json promises about importing, running and installing.

#include "gates/contracts/kind.h"

namespace semproof::contracts {

/// Whether a document is a package.json, by its name or by its content.
bool is_manifest(std::string_view path, const Value& root);

Confidence detect_manifest(std::string_view path, const Value& root);

Measurement compare_manifests(const Comparison& comparison);

}  // namespace semproof::contracts
