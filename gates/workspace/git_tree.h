#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gates/workspace/file_tree.h"

namespace semproof {

/// A commit and a later state of the repository.
struct TreePair {
  FileTreePtr before;
  FileTreePtr after;
  std::vector<ChangedPath> changes;
  std::vector<std::string> submodules;  ///< Those among the changes, on either side.
  /// Says that these files will be read on both sides, so that git is run once for all.
  std::function<void(const std::vector<std::string>&)> prefetch;
};

/// Each takes full commit ids, and runs git a fixed number of times whatever the tree's size.
TreePair commit_and_work_tree(const GitRepository& repository, const std::string& commit);
TreePair commit_and_index(const GitRepository& repository, const std::string& commit);
TreePair two_commits(const GitRepository& repository, const std::string& from,
                     const std::string& to);

}  // namespace semproof
