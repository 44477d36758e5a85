#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "gates/workspace/git.h"

namespace semproof {

/// The blobs that have been read from a repository. The two sides of a branch share one, since
/// most of their files are the same. Safe from many threads.
class BlobStore {
 public:
  explicit BlobStore(GitRepository repository);

  [[nodiscard]] const GitRepository& repository() const { return repository_; }
  /// Whether reading a blob may mean downloading it, so that none should be read on a guess.
  [[nodiscard]] bool is_partial() const { return is_partial_; }

  [[nodiscard]] bool was_loaded(const std::string& id) const;
  /// Reads those that are new, with one run of git.
  void load(std::vector<std::string> ids);
  /// Null if the repository lacks it. The text lives as long as the store.
  [[nodiscard]] const std::string* read(const std::string& id);
  /// In a partial clone, downloads those that are missing at once; git would ask for each alone.
  void download(const std::vector<std::string>& ids) const;

 private:
  GitRepository repository_;
  bool is_partial_;
  mutable std::mutex mutex_;
  std::unordered_map<std::string, std::optional<std::string>> contents_;
};

}  // namespace semproof
