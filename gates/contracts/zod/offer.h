#pragma once

#include <string>
#include <vector>

#include "gates/workspace/file_tree.h"

namespace semproof::contracts {

/// The folders of the packages that depend on Zod and whose source exports a schema, for `init` to
/// offer. It goes by the text alone, and runs nothing. "." is the root.
std::vector<std::string> packages_with_zod_schemas(const FileTree& tree);

}  // namespace semproof::contracts
