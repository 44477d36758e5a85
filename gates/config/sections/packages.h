#pragma once

#include <string>
#include <vector>

#include "validator/base/location.h"

namespace semproof {

class Setting;

/// A package that has no package.json.
struct PackageEntry {
  std::string name;
  std::string folder{};  ///< Resolved; empty for the root.
  std::string version{};
  bool is_private = false;
  Location location{};  ///< Of its version, if it has one.
};

/// `packages`.
struct PackageSettings {
  std::vector<PackageEntry> entries{};

  static PackageSettings read(const Setting& file);
};

}  // namespace semproof
