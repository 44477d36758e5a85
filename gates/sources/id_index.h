#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gates/workspace/file_tree.h"

namespace semproof::sources {

/// Finds the few files that may declare an `$id` among many, without parsing any of them.
class IdIndex {
 public:
  /// Reads each file once. One that cannot be read is left out.
  IdIndex(const FileTree& tree, const std::vector<std::string>& paths);

  /// Every file that declares `id`, and perhaps others; sorted.
  [[nodiscard]] std::vector<std::string> candidates(std::string_view id) const;

 private:
  void add(const std::string& path, std::string_view text);

  /// By the last segment of each value that a key `$id` or `id` has in them.
  std::map<std::string, std::vector<std::string>, std::less<>> by_ending_;
  /// The files whose ids a look at the text does not reveal, such as compressed ones.
  std::vector<std::string> opaque_;
};

}  // namespace semproof::sources
