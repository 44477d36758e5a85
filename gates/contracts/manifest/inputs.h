#pragma once

#include <set>
#include <string>

#include "gates/contracts/kind.h"

namespace semproof::contracts {

/// A package.json can promise something else with no byte of it changed: the file behind an entry
/// point or a command may go, a package.json inside it may set another `type`, and a catalog above
/// it may give a peer another range.
class ManifestInputs {
 public:
  explicit ManifestInputs(const Comparison& frame);

  /// Whether `path` is a package.json, and one of these may have happened to it.
  [[nodiscard]] bool have_changed(const std::string& path) const;

 private:
  std::set<std::string> reshaped_;  ///< The folders above each such file inside a package.
  std::set<std::string> catalogs_;  ///< The folders whose catalogs may have changed.
};

}  // namespace semproof::contracts
