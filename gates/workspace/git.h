#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace semproof {

enum class PathStatus : std::uint8_t { kAdded, kModified, kDeleted, kRenamed };

struct ChangedPath {
  PathStatus status = PathStatus::kModified;
  std::string path;
  std::string old_path{};  ///< Only for a rename.

  friend bool operator==(const ChangedPath&, const ChangedPath&) = default;
};

struct TreeEntry {
  std::string path;
  std::string blob;  ///< The object id.
  bool is_link = false;
};

/// A git work tree, read through the `git` program. Paths are relative to `root()`, lists are
/// sorted by path, and a ref is never taken for an option. Safe from many threads.
///
/// A ref that does not exist is an `InputError`. Missing history, or no `git`, is `NotMeasured`.
class GitRepository {
 public:
  /// The repository that holds `folder`, if there is one.
  static std::optional<GitRepository> find(const std::string& folder = ".");
  /// Like `find`, but throws `NotMeasured` outside a repository.
  static GitRepository open(const std::string& folder = ".");

  [[nodiscard]] const std::string& root() const { return root_; }
  [[nodiscard]] bool has_commits() const;
  [[nodiscard]] bool is_shallow() const;

  /// The full id of the commit that `ref` names.
  [[nodiscard]] std::string resolve(std::string_view ref) const;
  [[nodiscard]] std::optional<std::string> try_resolve(std::string_view ref) const;
  /// The commit at which `head` left `base`. A branch that exists only on `origin` is found there.
  [[nodiscard]] std::string merge_base(std::string_view base, std::string_view head = "HEAD") const;
  /// The branch that changes are bound for: the pull request's target in CI, else `origin/HEAD`,
  /// else main, master, trunk or develop. Throws `NotMeasured` if there is none.
  [[nodiscard]] std::string default_base() const;

  /// From `commit` to the work tree, with untracked files that are not ignored.
  [[nodiscard]] std::vector<ChangedPath> changed_paths(std::string_view commit) const;
  [[nodiscard]] std::vector<ChangedPath> changed_paths(std::string_view from,
                                                       std::string_view to) const;
  /// From `commit` to the index. By default from HEAD, or from nothing before the first commit.
  [[nodiscard]] std::vector<ChangedPath> staged_paths(std::string_view commit = {}) const;

  /// The files of a commit and of the index, without submodules.
  [[nodiscard]] std::vector<TreeEntry> list_tree(std::string_view commit) const;
  [[nodiscard]] std::vector<TreeEntry> list_index() const;
  /// The submodules that differ between a commit and the work tree, or the index.
  [[nodiscard]] std::vector<std::string> changed_submodules(std::string_view commit,
                                                            bool staged) const;
  /// The files on disk that are tracked, or untracked and not ignored.
  [[nodiscard]] std::vector<std::string> list_work_tree() const;
  /// The contents of blobs, in the order of their ids, from one run of git.
  [[nodiscard]] std::vector<std::string> read_blobs(const std::vector<std::string>& ids) const;

  /// The same repository, with `run` working on another index file.
  [[nodiscard]] GitRepository with_index(std::string file) const;
  /// The output of any other git command, run in `root()`. Throws `NotMeasured` if it fails.
  // NOLINTNEXTLINE(modernize-use-nodiscard): some commands are run for their effect.
  std::string run(const std::vector<std::string>& arguments) const;

 private:
  explicit GitRepository(std::string root);

  std::string root_;
  std::string index_file_;
};

}  // namespace semproof
