#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gates/workspace/file_tree.h"

namespace semproof::sources {

/// Where references may lead in a repository, beyond the selected files.
struct Reach {
  using PathTest = std::function<bool(const std::string&)>;

  /// Which files may be searched for an `$id`. The first test that yields one wins.
  std::vector<PathTest> searches{};
  /// The folders of the workspace's packages by name, which `node_modules` links to.
  std::multimap<std::string, std::string> packages{};
  /// The dependencies whose required version changed.
  std::set<std::string> bumped{};
  /// When the trees hold one package only: the whole repository, and what changed in the rest of
  /// it.
  FileTreePtr repository{};
  std::set<std::string> changed_outside{};

  /// Throws `NotMeasured` if a file of `changed_outside` declares this `$id`.
  void require_unchanged_outside(std::string_view id) const;

  /// The file of `tree` that a reference to `path` means. No commit holds `node_modules`, so a
  /// workspace package is found by its name, and any other gives "" unless both trees have it.
  /// Throws `NotMeasured` if such a one is bumped.
  [[nodiscard]] std::string through_links(const std::string& path, const FileTree& tree,
                                          const FileTree& other) const;
};

/// The files that pass `test` and declare an `$id`, at their root or inside.
std::vector<std::string> files_declaring(std::string_view id, const FileTree& tree,
                                         const Reach::PathTest& test);

/// Whether a file has other bytes in the other tree, or is in only one.
bool differs(const std::string& path, const FileTree& tree, const FileTree& other);

}  // namespace semproof::sources
