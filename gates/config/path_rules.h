#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gates/workspace/glob.h"

namespace semproof {

/// Globs that put paths on a list or, written with a leading `!`, take them off it.
struct PathRules {
  struct Entry {
    Glob glob;
    bool excludes = false;
  };

  std::string folder{};  ///< Where the globs start, from the repository's root.
  std::vector<Entry> entries{};

  /// Whether a path from the repository's root is on the list, by the last glob that covers it.
  /// Nothing if none does.
  [[nodiscard]] std::optional<bool> lists(const std::string& path) const;
};

/// A path of a tree, as seen from one of the tree's folders: `../a.json` for `a.json` and `api`.
std::string seen_from(const std::string& folder, const std::string& path);

}  // namespace semproof
