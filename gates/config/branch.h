#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gates/config/config.h"
#include "gates/workspace/file_tree.h"

namespace semproof {

/// What a branch is compared with, given its base.
enum class StartAt : std::uint8_t {
  kMergeBase,  ///< Where the branch left it, so that later commits there are not the branch's.
  kBase,       ///< That commit itself, even if it is no ancestor: a release's tag.
};

struct BranchRequest {
  std::optional<std::string> base{};
  std::optional<std::string> config_path{};
  bool staged = false;  ///< Whether the index stands for the branch, rather than the work tree.
  /// A commit that stands for the branch. Neither the work tree nor the index is looked at.
  std::optional<std::string> head{};
  StartAt start = StartAt::kMergeBase;
};

/// What a branch introduces: everything from its merge base on. Paths are from the root.
struct Branch {
  GitRepository repository;
  Config config{};  ///< The branch's own, named by its path from the root.
  /// The base's: its file at `--config`, or else its nearest semproof.yaml. It is `config` itself
  /// where the branch cannot have changed that, as for a file outside the repository.
  Config old_config{};
  std::string base_ref{};
  std::string base{};  ///< The merge base's id.
  std::string head{};  ///< The id of HEAD, or of the request's `head`.
  FileTreePtr before{};
  FileTreePtr after{};
  /// As git lists them: a link or a submodule is one path, and each path comes once.
  std::vector<ChangedPath> changes{};
  /// The paths of `changes`, with both names of a renamed file; sorted.
  std::vector<std::string> touched{};
  /// Those that changed. Their files are not listed, so `changed_paths` has `folder/*` for each.
  std::vector<std::string> submodules{};
  bool staged = false;
  bool is_commit = false;  ///< Whether `after` is the request's `head`.
  /// For the report: a `base` that was not followed, an old configuration that cannot be read.
  std::vector<std::string> notes{};

  /// The branch around the current folder. Throws `InputError` for an unknown ref, and
  /// `NotMeasured` without a repository, a commit or a merge base.
  static Branch open(const BranchRequest& request);
  /// The same in a repository that is already open.
  static Branch open(const GitRepository& repository, const BranchRequest& request);
  /// From one commit to another, whether or not they are related.
  static Branch between(const GitRepository& repository, std::string from, std::string to,
                        std::optional<std::string> config_path = std::nullopt);

  /// Every path that changed, with both names of a renamed file; sorted.
  [[nodiscard]] std::vector<std::string> changed_paths() const;
  /// The changed paths on the way to `path` on either side: itself, links, their target, or the
  /// submodule that holds it. If there are none, both sides read the same there.
  [[nodiscard]] std::vector<std::string> changes_behind(std::string_view path) const;
  /// `changed_paths`, and each path that leads through a link to one of them; sorted.
  [[nodiscard]] std::vector<std::string> affected_paths() const;

  /// Each fills an empty folder with one side, as `FileTree::copy_to` does.
  void copy_before(const std::string& folder, const PathFilter& wanted = {}) const;
  void copy_after(const std::string& folder, const PathFilter& wanted = {}) const;
};

/// The nearest configuration, or the one at `path`, named by its path from `root`. One that lies
/// outside is read as if it lay in the root.
Config find_config_below(const std::string& root, const std::optional<std::string>& path);

}  // namespace semproof
