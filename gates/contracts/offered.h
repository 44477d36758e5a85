#pragma once

#include <map>
#include <string>
#include <vector>

#include "gates/workspace/file_tree.h"

namespace semproof::contracts {

/// Tells which of the files on the list of irrelevant ones a package.json offers to its users all
/// the same: `"main": "eslint.config.js"`, or `"./test": "./test/index.js"` and all beside it.
class OfferedFiles {
 public:
  /// The tree must outlive it.
  explicit OfferedFiles(const FileTree& tree) : tree_(tree) {}

  /// `folder` is the package's. Both start at the root of the tree.
  bool has(const std::string& folder, const std::string& path);

 private:
  const FileTree& tree_;
  std::map<std::string, std::vector<std::string>> targets_by_folder_;
};

}  // namespace semproof::contracts
