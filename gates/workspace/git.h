#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace semproof {

struct ProcessResult;

enum class PathStatus : std::uint8_t { kAdded, kModified, kDeleted, kRenamed };

struct ChangedPath {
  PathStatus status = PathStatus::kModified;
  std::string path;
  std::string old_path{};  ///< Only for a rename.

  friend bool operator==(const ChangedPath&, const ChangedPath&) = default;
};

enum class EntryKind : std::uint8_t { kFile, kExecutable, kLink, kSubmodule };

struct TreeEntry {
  std::string path;
  /// The object id: a commit's for a submodule. Empty for a file that is only on disk.
  std::string blob;
  EntryKind kind = EntryKind::kFile;
};

/// How a later state differs from a commit.
struct TreeDifference {
  std::vector<ChangedPath> changes;  ///< A path is in at most one, as `path` or as `old_path`.
  std::vector<TreeEntry> entries;    ///< The later state of each change that is no deletion.
};

/// A git work tree, read through the `git` program. Paths are relative to `root()`, lists are
/// sorted by path, and a ref is never taken for an option. Safe from many threads.
///
/// A ref that does not exist is an `InputError`. Missing history, or no `git`, is `NotMeasured`.
class GitRepository {
 public:
  /// The repository that holds `folder`, if there is one. In a hook, that is the one that the hook
  /// runs for, with the index that is being committed, whichever folder the hook has moved to.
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
  /// With `merging`, it is that of the commit that will merge those into `head`.
  [[nodiscard]] std::string merge_base(std::string_view base, std::string_view head = "HEAD",
                                       const std::vector<std::string>& merging = {}) const;
  /// The commits that are being merged into HEAD; none outside a merge.
  [[nodiscard]] std::vector<std::string> merge_heads() const;

  /// From `commit` to the work tree, with untracked files that are not ignored. A file that a
  /// sparse checkout leaves out is as the index has it.
  [[nodiscard]] TreeDifference diff_work_tree(std::string_view commit) const;
  /// From `commit` to what `git commit` would record. Throws `NotMeasured` during a conflict.
  [[nodiscard]] TreeDifference diff_index(std::string_view commit) const;
  [[nodiscard]] TreeDifference diff_commits(std::string_view from, std::string_view to) const;

  /// The files, links and submodules of a commit and of the index.
  [[nodiscard]] std::vector<TreeEntry> list_tree(std::string_view commit) const;
  [[nodiscard]] std::vector<TreeEntry> list_index() const;
  /// What is tracked and not deleted, and what is untracked and not ignored.
  [[nodiscard]] std::vector<TreeEntry> list_work_tree() const;
  /// The contents of blobs, in the order of their ids, from one run of git; nothing for one that
  /// the repository lacks.
  [[nodiscard]] std::vector<std::optional<std::string>> read_blobs(
      const std::vector<std::string>& ids) const;

  /// Where git keeps this work tree's own state: `.git`, or a folder below the main one's.
  [[nodiscard]] const std::string& git_folder() const { return git_folder_; }
  /// Whether git fetches this clone's blobs only when they are read.
  [[nodiscard]] bool is_partial() const;
  /// The repository of the submodule at `path`, if it is checked out.
  [[nodiscard]] std::optional<GitRepository> submodule(std::string_view path) const;
  /// The same repository, with `run` working on another index file.
  [[nodiscard]] GitRepository with_index(std::string file) const;
  /// The output of any other git command, run in `root()`. Throws `NotMeasured` if it fails.
  // NOLINTNEXTLINE(modernize-use-nodiscard): some commands are run for their effect.
  std::string run(const std::vector<std::string>& arguments, std::string input = {}) const;
  /// The same, but nothing if it fails.
  [[nodiscard]] std::optional<std::string> try_run(const std::vector<std::string>& arguments,
                                                   std::string input = {}) const;

 private:
  GitRepository() = default;

  [[nodiscard]] ProcessResult call(const std::vector<std::string>& arguments,
                                   std::string input = {}) const;

  std::string root_;
  std::string git_folder_;
  std::string common_folder_;  ///< What all work trees of the repository share.
  std::string index_file_;     ///< Empty for the usual one.
};

}  // namespace semproof
