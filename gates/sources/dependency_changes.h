#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gates/workspace/file_tree.h"

namespace semproof::sources {

/// The npm packages that would be installed in another version after a change.
struct DependencyChanges {
  std::set<std::string, std::less<>> names{};
  /// A changed lock file that could not be read, so that any package may have changed.
  std::string unreadable{};

  [[nodiscard]] bool has(std::string_view name) const {
    return !unreadable.empty() || names.contains(name);
  }
  [[nodiscard]] bool empty() const { return unreadable.empty() && names.empty(); }
};

/// Whether the file is a package.json, a pnpm workspace with its catalogs, or a lock file.
bool pins_dependencies(std::string_view path);
bool is_lock_file(std::string_view path);

/// Reads those of the `changed` paths that pin dependencies, on both sides.
DependencyChanges dependency_changes(const FileTree& before, const FileTree& after,
                                     const std::vector<std::string>& changed);

}  // namespace semproof::sources
