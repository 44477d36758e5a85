#pragma once

#include <string>
#include <vector>

#include "gates/contracts/typescript/layout.h"
#include "gates/sources/dependency_changes.h"

namespace semproof::typescript {

/// The dependencies of a package that are locked at another version, and whose types its API seems
/// to show. Both sides are read with one node_modules, so comparing them cannot see such a change.
/// It goes by the text of the files, and starts no compiler.
std::vector<std::string> changed_shown_dependencies(const FileTree& tree, const Layout& layout,
                                                    const sources::DependencyChanges& changes);

}  // namespace semproof::typescript
