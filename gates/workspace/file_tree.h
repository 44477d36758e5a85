#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gates/workspace/git.h"
#include "validator/document/reader.h"

namespace semproof {

/// Where a path really leads. With `s/o.json -> ../latest/o.json` and `latest -> v2`, the links of
/// `s/o.json` are `s/o.json` and `latest`, and its target is `v2/o.json`.
struct LinkTrail {
  std::vector<std::string> links{};  ///< Every symbolic link on the way, in order.
  /// The path without links, which need not exist. It starts with `../` or `/` if it lies outside
  /// the tree, and is empty if the links go round in a circle.
  std::string target{};
  std::string submodule{};  ///< The one that holds `target`, if any.
};

/// Chooses among paths; an empty one takes them all.
using PathFilter = std::function<bool(std::string_view path)>;

/// A read-only set of files under relative, normalised paths. Safe from many threads.
class FileTree {
 public:
  FileTree() = default;
  FileTree(const FileTree&) = delete;
  FileTree& operator=(const FileTree&) = delete;
  virtual ~FileTree() = default;

  /// Every file, sorted.
  [[nodiscard]] virtual const std::vector<std::string>& list() const = 0;
  /// Whether `path` is a file that `read` can find. That includes unlisted ones: those on disk
  /// that git ignores, and those in a submodule that is checked out.
  [[nodiscard]] virtual bool exists(std::string_view path) const;
  /// The file's bytes. Throws `InputError` if it is absent or unreadable.
  [[nodiscard]] virtual std::string read(std::string_view path) const = 0;
  /// How a message names the file: `folder/a.json`, `main:a.json`, `spec.tgz:a.json`.
  [[nodiscard]] virtual std::string describe(std::string_view path) const = 0;
  /// Says that these files will be read, so that git is run once for all and not once for each.
  virtual void prefetch(const std::vector<std::string>& paths) const;
  /// Git's id of the content, if it is known without reading: equal ids mean equal bytes.
  [[nodiscard]] virtual std::string_view content_id(std::string_view path) const;
  /// Where the file lies on disk; empty if it does not.
  [[nodiscard]] virtual std::string disk_path(std::string_view path) const;
  /// Follows `path`, a file or a folder, through links and linked folders.
  [[nodiscard]] virtual LinkTrail follow(std::string_view path) const;
  /// Each link that git knows, wherever it leads, and each file listed below one; sorted.
  [[nodiscard]] virtual std::vector<std::string> linked_paths() const;
  /// Fills an empty folder, so that a command can run in it without touching the user's files.
  /// A tree from git keeps permissions and links, and brings its checked-out submodules along.
  virtual void copy_to(const std::string& folder, const PathFilter& wanted) const;

  /// The files below `folder`, under their full paths; all of them for "" or ".".
  [[nodiscard]] std::vector<std::string> list_below(std::string_view folder) const;
  /// Reads a document and names it `path`. Errors name it by `describe`.
  [[nodiscard]] Document load(std::string_view path, const ReadOptions& options = {}) const;
};

using FileTreePtr = std::shared_ptr<const FileTree>;

/// What `list_files` finds in a folder on disk.
FileTreePtr folder_tree(const std::string& folder);
/// A commit's files. A link to a file is listed as that file, and one to a folder as its files.
FileTreePtr commit_tree(const GitRepository& repository, std::string_view ref);
/// What is staged.
FileTreePtr index_tree(const GitRepository& repository);
/// The files that git tracks or would offer to add. What a sparse checkout leaves out is read from
/// the index.
FileTreePtr work_tree(const GitRepository& repository);
/// Contents by path; `name` is for messages.
FileTreePtr memory_tree(std::map<std::string, std::string> files, std::string name = {});
/// A tar archive's files, without the one folder that holds them all (npm's `package/`).
FileTreePtr archive_tree(std::string_view bytes, std::string name);
/// The part of `tree` below `folder`, with paths relative to that folder.
FileTreePtr subtree(FileTreePtr tree, std::string_view folder);

}  // namespace semproof
