#pragma once

// Decides where a reference leads, for every command. In order, a document is looked for:
//
//   1. below a folder that `--resolve URI=DIR` maps its address to;
//   2. at the reference's path, unless the file there declares another `$id`;
//   3. by its `$id`, among the files that the command was given;
//   4. at the reference's path after all;
//   5. by its `$id`, in the whole repository, or else in files that lie as the address suggests;
//   6. on the web, or in the cache of what was fetched before.

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gates/config/path_rules.h"
#include "gates/sources/changes.h"
#include "gates/sources/document_store.h"
#include "gates/workspace/roots.h"
#include "validator/schema/graph.h"

namespace semproof::sources {

/// What a branch's repository adds to the files that are compared.
struct RepositoryReach {
  /// What the branch changes, by paths from the repository's root.
  const Changes* changes = nullptr;
  /// The files of each entry of `contracts`, which are preferred where several declare an `$id`.
  std::vector<PathRules> declared{};
  /// The folders of the workspace's packages by name, which `node_modules` links to.
  std::multimap<std::string, std::string> packages{};
  /// The whole of the branch.
  DocumentStore* branch = nullptr;
};

enum class Web : std::uint8_t {
  kNever,
  kCached,   ///< What an earlier run fetched.
  kFetched,  ///< `--fetch`.
};

/// Where references may lead.
struct Reach {
  Roots roots{};  ///< The folders on disk that they may read.
  std::vector<std::pair<std::string, std::string>> prefixes{};  ///< From an address to a folder.
  std::vector<std::string> searchable{};                        ///< The files of step 3.
  Web web = Web::kNever;

  // The rest is set for one side of a branch.
  const RepositoryReach* repository = nullptr;
  const FileTree* other = nullptr;   ///< The other side.
  const Changes* changes = nullptr;  ///< Between the two sides.
  std::string mount{};               ///< Where the sides' roots lie in the repository.
};

/// Safe from many threads, except for `allow`.
class Resolver {
 public:
  /// `documents` must outlive it.
  Resolver(DocumentStore& documents, Reach reach);

  /// Null if nothing answers to the reference. Throws `InputError` for a file that does not parse
  /// or lies outside the roots, and `NotMeasured` if what it leads to has changed out of sight.
  DocumentPtr find(const schema::Request& request);
  /// This resolver must outlive the loader.
  schema::Loader loader();
  Roots& roots() { return reach_.roots; }

 private:
  DocumentPtr open(const std::string& path, const std::string& referrer);
  DocumentPtr find_by_prefix(const schema::Request& request);
  DocumentPtr find_by_path(const schema::Request& request);
  DocumentPtr find_searchable(const std::string& uri);
  DocumentPtr find_in_repository(const std::string& uri);
  DocumentPtr find_nearby(const schema::Request& request);
  DocumentPtr find_on_web(const std::string& uri);
  [[nodiscard]] std::string behind_node_modules(const std::string& path) const;
  void require_inside_baseline(const std::string& path) const;

  DocumentStore& documents_;
  const FileTree& tree_;
  Reach reach_;
  std::once_flag indexed_;
  std::optional<IdIndex> index_;
  std::mutex mutex_;
  std::set<std::string> allowed_;
  std::map<std::string, DocumentPtr> fetched_;
};

}  // namespace semproof::sources
