#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gates/workspace/file_tree.h"

namespace semproof::typescript {

/// Knows where a package's build takes its files from. Paths start at the package's folder, and may
/// hold one `*`.
class SourceFinder {
 public:
  SourceFinder(const FileTree& tree, const std::string& folder);

  /// The paths at which the types of a `target` of package.json may be, the likeliest first.
  /// `subpath` is the entry point that leads to it, such as "./extra", or empty if a file that is
  /// only named after the entry point will not do.
  [[nodiscard]] std::vector<std::string> candidates(std::string_view target,
                                                    std::string_view subpath) const;
  /// Whether the package has this file. What git ignores does not count, since it may be stale.
  [[nodiscard]] bool has(std::string_view file) const;
  /// Whether the target is JavaScript that was written as such.
  [[nodiscard]] bool is_javascript(std::string_view target, std::string_view subpath) const;
  [[nodiscard]] const std::vector<std::string>& files() const { return files_; }

 private:
  void read_tsconfig(const FileTree& tree, const std::string& folder, const std::string& file);
  [[nodiscard]] std::vector<std::string> source_stems(std::string_view target,
                                                      std::string_view subpath) const;

  std::vector<std::string> files_;
  /// From the tsconfig files: where output goes, and where it comes from.
  std::vector<std::pair<std::string, std::string>> builds_;
  bool is_project_ = false;  ///< Whether it has a tsconfig, as published packages seldom do.
};

/// Whether a target of package.json is code, and not a style sheet, say.
bool is_code(std::string_view target);

}  // namespace semproof::typescript
