#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gates/sources/changes.h"
#include "gates/sources/document_store.h"
#include "gates/sources/resolver.h"
#include "gates/workspace/file_tree.h"
#include "gates/workspace/files.h"
#include "validator/base/error.h"
#include "validator/schema/graph.h"

namespace semproof::sources {

/// Where the old or the new side of a comparison comes from.
struct Origin {
  FileTreePtr tree;
  /// The folders of the workspace's packages by name, private ones too.
  std::map<std::string, std::string> packages{};
  /// The folder on disk that stands for the tree's root when `node_modules` is looked for; empty if
  /// there is none. The two sides of a branch share the work tree's.
  std::string installed{};
};

/// The old or the new files of a comparison, with their references. Safe from many threads.
class Source {
 public:
  /// `documents` holds the files of `origin.tree`, and must outlive this.
  Source(const Origin& origin, DocumentStore& documents, Reach reach)
      : origin_(origin), documents_(documents), resolver_(documents, std::move(reach)) {}

  [[nodiscard]] const FileTree& tree() const { return *origin_.tree; }
  [[nodiscard]] const std::map<std::string, std::string>& packages() const {
    return origin_.packages;
  }
  [[nodiscard]] const std::string& installed_folder() const { return origin_.installed; }
  [[nodiscard]] DocumentStore& documents() const { return documents_; }

  /// Follows the references of the contract in `file`, and notes that it read what they lead to.
  /// Never leaves the machine. This Source must outlive the loader.
  [[nodiscard]] schema::Loader loader(std::string file);
  /// The files that the contract in `file` has read or looked for so far, besides its own.
  [[nodiscard]] std::set<std::string> read_by(const std::string& file) const;

  /// A private folder on disk with copies of these files, and of those of earlier calls, for a
  /// child process that cannot be handed their text. It lasts as long as this does.
  std::string folder_with(const std::vector<std::string>& paths);

  /// The same error with its file named as the user would find it, as in `main:a.json`.
  [[nodiscard]] InputError described(const InputError& error) const;

 private:
  void note_read(const std::string& file, std::string path);

  const Origin& origin_;
  DocumentStore& documents_;
  Resolver resolver_;

  mutable std::mutex mutex_;
  std::map<std::string, std::set<std::string>> read_;
  std::optional<TemporaryFolder> copy_;
};

}  // namespace semproof::sources
