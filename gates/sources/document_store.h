#pragma once

#include <atomic>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "gates/sources/changes.h"
#include "gates/sources/contract_file.h"
#include "gates/sources/id_index.h"
#include "gates/workspace/file_tree.h"

namespace semproof::sources {

struct Links;

/// The documents of one tree, each parsed at most once and named by its normalised path. Safe from
/// many threads.
class DocumentStore {
 public:
  explicit DocumentStore(FileTreePtr tree) : tree_(std::move(tree)) {}

  /// Takes from `twin` the documents that `changes` does not have, so that a file that is the same
  /// on both sides is parsed once. Call it before anything is loaded.
  void share(DocumentStore& twin, const Changes& changes);

  [[nodiscard]] const FileTree& tree() const { return *tree_; }
  /// Throws the same `InputError` each time for a file that is absent or does not parse.
  DocumentPtr load(const std::string& path);
  /// Null for such a file.
  DocumentPtr load_if_readable(const std::string& path);
  /// Stands for a file of this name from now on.
  void put(DocumentPtr document);
  /// Says that these will be loaded, so that git is run once for all of them.
  void prefetch(const std::vector<std::string>& paths) const;

  /// What a document of either side refers to. Found once, and kept as long as the store.
  const Links& links_of(const DocumentPtr& document);
  /// The files that were read to make a document, such as the modules that a ledger imports.
  std::vector<std::string> imports_of(const std::string& path);

  /// The files of the whole tree that declare an `$id`, at their root or inside.
  std::vector<std::string> files_declaring(std::string_view id);

 private:
  struct Entry {
    std::once_flag loaded;
    std::atomic<bool> is_in_tree = false;  ///< False until `load_if_readable` has found it there.
    DocumentPtr document;
    std::exception_ptr fault;
    std::vector<std::string> imports;
  };

  Entry& entry_of(const std::string& name);
  Entry& loaded(const std::string& path);
  [[nodiscard]] bool is_twins(const std::string& path) const;

  FileTreePtr tree_;
  DocumentStore* twin_ = nullptr;
  const Changes* changes_ = nullptr;
  std::mutex mutex_;
  std::unordered_map<std::string, Entry> entries_;
  std::unordered_map<DocumentPtr, std::shared_ptr<const Links>> links_;
  std::once_flag indexed_;
  std::optional<IdIndex> index_;
};

}  // namespace semproof::sources
