#pragma once

// The kind `typescript`: what a package's exported types let a consumer write. This side finds the
// entry points and grades the result. The compiler's work is done by the Node child in child/.

#include "gates/contracts/kind.h"

namespace semproof::contracts {

/// TypeScript, and the files that say where it is.
bool reads_typescript(std::string_view path);
Confidence detect_typescript(const Candidate& candidate);
/// Whether the package in `folder` has types.
bool finds_typescript(const FileTree& tree, const std::string& folder);
Measurement compare_typescript(const Comparison& comparison);

}  // namespace semproof::contracts
