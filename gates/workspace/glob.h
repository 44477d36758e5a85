#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace semproof {

/// A pattern for whole paths. `*`, `?`, `[a-z]` and `[!a]` stay within a segment; `**` as a segment
/// stands for any number of them, and `**.c` for `**/*.c`; `{a,b}` gives choices and may nest; `\`
/// escapes. Names that start with a dot are matched like any other. A leading `./` is ignored, and
/// a final `/` or `/.` means `/**`. Matching never backtracks exponentially.
class Glob {
 public:
  /// Throws `InputError`, without a location, if the pattern is malformed.
  explicit Glob(std::string_view pattern);

  [[nodiscard]] const std::string& pattern() const { return pattern_; }
  [[nodiscard]] bool matches(std::string_view path) const;
  /// Whether the pattern matches `path` or one of the folders that hold it. For a relative path, a
  /// leading `/` stands for its start, as in a .gitignore.
  [[nodiscard]] bool covers(std::string_view path) const;
  /// Whether some path below `folder` could match.
  [[nodiscard]] bool may_match_below(std::string_view folder) const;

  /// The matching files on disk, sorted, and relative to `folder` unless the pattern is absolute.
  /// Wildcards do not enter `.git` or `node_modules`, and `**` does not follow links to folders.
  [[nodiscard]] std::vector<std::string> expand(const std::string& folder = ".") const;

 private:
  std::string pattern_;
  std::vector<std::vector<std::string>> choices_;  ///< The segments of each brace expansion.
};

/// Whether `text` holds a wildcard, a class or braces.
bool is_glob(std::string_view text);

}  // namespace semproof
