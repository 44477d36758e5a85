#pragma once

#include <string>
#include <vector>

#include "gates/contracts/measurement.h"

namespace semproof::contracts {

/// One side of a package.json.
struct ManifestSide {
  const Source& source;
  std::string path;  ///< Empty if this side has no such file.
  Value published;   ///< With `publishConfig` applied.

  [[nodiscard]] bool exists() const { return !path.empty(); }
  /// Without a pointer, which would go into the fingerprint.
  [[nodiscard]] Location at(Position position) const { return {path, position, {}}; }
};

/// The two sides of a package.json, and what the parts of the comparison have found so far.
struct ManifestPair {
  ManifestSide before;
  ManifestSide after;
  std::vector<Finding> findings{};
  std::vector<Unread> unread{};
  /// What changed in a way that was not judged, such as "`dependencies`".
  std::vector<std::string> left_out{};
};

}  // namespace semproof::contracts
