#pragma once

// The `exports` of a package.json, resolved as Node does it: PACKAGE_EXPORTS_RESOLVE in the
// "Resolution algorithm" of Node's documentation. Nothing here looks at a disk.

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "validator/document/value.h"

namespace semproof::manifest {

enum class Answer : std::uint8_t {
  kFile,
  kUnlisted,          ///< No key or no condition matches: ERR_PACKAGE_PATH_NOT_EXPORTED.
  kClosed,            ///< The match is `null` or `[]`; the same error.
  kInvalidTarget,     ///< Such as "lib/a.js" or "./../a.js": ERR_INVALID_PACKAGE_TARGET.
  kInvalidMap,        ///< Mixed or numeric keys: ERR_INVALID_PACKAGE_CONFIG.
  kInvalidSpecifier,  ///< A star would stand for `..`: ERR_INVALID_MODULE_SPECIFIER.
};

/// Where a subpath leads, and by which way.
struct Resolution {
  Answer answer = Answer::kUnlisted;
  std::string file;  ///< From the package's folder, as in "dist/a.js". It may not exist.
  std::string key;   ///< The key that matched, as in "./features/*".
  /// The conditions on the way to the target, outermost first and without `default`.
  std::vector<std::string> route;
  Position position;  ///< Of the target.
};

/// A target as it is written, whether or not any request reaches it.
struct Target {
  std::string key;
  std::vector<std::string> route;
  Answer answer = Answer::kFile;  ///< kFile, kClosed or kInvalidTarget.
  std::string text;               ///< "./dist/*.js"; empty unless it is a string.
  Position position;
};

/// Whether a condition such as "import" holds. It is never asked about "default".
using ConditionTest = std::function<bool(const std::string& condition)>;

class ExportMap {
 public:
  /// A map that exports nothing.
  ExportMap() = default;
  explicit ExportMap(const Value& exports);

  /// `subpath` is "." or starts with "./".
  [[nodiscard]] Resolution resolve(std::string_view subpath, const ConditionTest& holds) const;
  [[nodiscard]] Resolution resolve(std::string_view subpath,
                                   const std::vector<std::string>& conditions) const;

  /// In the order in which they are written.
  [[nodiscard]] const std::vector<Target>& targets() const { return targets_; }
  /// The keys without a star, and those with one; sorted.
  [[nodiscard]] std::vector<std::string> subpaths() const;
  [[nodiscard]] std::vector<std::string> patterns() const;
  /// Whether subpaths and conditions stand side by side, for which Node refuses every request.
  [[nodiscard]] bool mixes_keys() const { return mixes_keys_; }

 private:
  using Entries = std::map<std::string, Value, std::less<>>;

  Entries subpaths_;
  Entries patterns_;
  std::vector<Target> targets_;
  bool mixes_keys_ = false;
  Position position_;
};

}  // namespace semproof::manifest
