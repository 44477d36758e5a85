#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gates/config/config.h"
#include "gates/workspace/file_tree.h"

namespace semproof {

struct BranchRequest {
  std::optional<std::string> base{};
  std::optional<std::string> config_path{};
  bool staged = false;  ///< Whether the index stands for the branch, rather than the work tree.
};

/// What a branch introduces: everything from its merge base on. Paths are from the root.
struct Branch {
  GitRepository repository;
  Config config{};  ///< Named by its path from the root.
  std::string base_ref{};
  std::string base{};  ///< The merge base's id.
  std::string head{};  ///< The id of HEAD.
  FileTreePtr before{};
  FileTreePtr after{};
  std::vector<ChangedPath> changes{};
  /// Those that changed. Their files are not read, so `changed_paths` has `folder/*` for each.
  std::vector<std::string> submodules{};
  bool staged = false;

  /// The branch around the current folder. Throws `InputError` for an unknown ref, and
  /// `NotMeasured` without a repository, a commit or a merge base.
  static Branch open(const BranchRequest& request);

  /// Every path that changed, with both names of a renamed file; sorted.
  [[nodiscard]] std::vector<std::string> changed_paths() const;
};

/// The nearest configuration, or the one at `path`, named by its path from `root`. One that lies
/// outside is read as if it lay in the root.
Config find_config_below(const std::string& root, const std::optional<std::string>& path);

}  // namespace semproof
