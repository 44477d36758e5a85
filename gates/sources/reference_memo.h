#pragma once

#include <string>
#include <unordered_set>

namespace semproof::sources {

/// Remembers, inside .git, which contents refer to no other file. Ids name contents, so an entry
/// never goes stale, and losing the file only costs time.
class ReferenceMemo {
 public:
  explicit ReferenceMemo(const std::string& git_folder);

  void save() const;

  std::unordered_set<std::string> ids;

 private:
  std::string path_;
  std::size_t known_ = 0;
};

}  // namespace semproof::sources
