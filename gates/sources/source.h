#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gates/sources/contract_file.h"
#include "gates/sources/reach.h"
#include "gates/workspace/file_tree.h"
#include "validator/base/error.h"
#include "validator/document/document.h"
#include "validator/schema/graph.h"

namespace semproof::sources {

/// The old or the new files of a comparison, each parsed once. Safe from many threads.
class Source {
 public:
  /// References may read the tree's folder, the current one, their repositories, and
  /// `allowed_paths`.
  Source(FileTreePtr tree, std::vector<std::string> allowed_paths)
      : tree_(std::move(tree)), allowed_paths_(std::move(allowed_paths)) {}

  [[nodiscard]] const FileTree& tree() const { return *tree_; }

  /// Keeps a document that has been read already, under its name.
  void keep(const DocumentPtr& document);
  /// Names the files among which a reference may look for an `$id`. Call it before `loader`.
  void set_searchable(std::vector<std::string> paths, Reach reach, const Source& other) {
    other_ = other.tree_;
    searchable_ = std::move(paths);
    reach_ = std::move(reach);
  }

  /// Follows the references of the contract in `file`: by path, else by `$id`. Never leaves the
  /// machine. This Source must outlive the loader.
  [[nodiscard]] schema::Loader loader(std::string file);
  /// Whether a reference has led to this file.
  [[nodiscard]] bool was_referenced(const std::string& path) const;

  /// The same error with its file named as the user would find it, as in `main:a.json`.
  [[nodiscard]] InputError described(const InputError& error) const;

 private:
  void require_reachable(const std::string& path, const std::string& referrer) const;
  DocumentPtr load(const std::string& path);
  DocumentPtr load_if_readable(const std::string& path);
  DocumentPtr find(const schema::Request& request, const std::string& referrer);
  DocumentPtr find_searchable(const std::string& uri);
  DocumentPtr find_nearby(const std::string& uri, const std::string& referrer);
  DocumentPtr find_elsewhere(const std::string& uri, DocumentPtr nearby);
  const std::vector<std::string>& declaring(const std::string& uri, std::size_t search);

  FileTreePtr tree_;
  FileTreePtr other_ = tree_;
  std::vector<std::string> allowed_paths_;
  std::vector<std::string> searchable_;
  Reach reach_;
  std::once_flag indexed_;
  std::multimap<std::string, DocumentPtr> by_id_;

  mutable std::mutex mutex_;
  std::map<std::string, DocumentPtr> documents_;
  std::set<std::string> referenced_;

  std::mutex search_mutex_;
  std::map<std::pair<std::string, std::size_t>, std::vector<std::string>> searched_;
};

}  // namespace semproof::sources
