#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ledgers/manifest/package_folder.h"

namespace semproof::manifest {

/// Why a request that works in one package does not in another.
enum class Failure : std::uint8_t {
  kRefused,  ///< The map refuses it; `Destination::answer` says how.
  kMissingFile,
  kNotCommonJs,  ///< `require` finds an ES module.
};

/// The entry of an export map that a lost request is put down to.
struct LostEntry {
  std::string name;  ///< "./util", or ". under node+require".
  /// Whether it is a `null` of the second map, rather than a target of the first.
  bool is_closure = false;
  Failure failure = Failure::kRefused;
  /// One such request, and where it leads in each package.
  std::string subpath;
  std::vector<std::string> conditions;
  Destination working;
  Destination failing;
};

struct LostEntries {
  std::vector<LostEntry> entries;
  /// The keys that lead to another file than they did. Whether it does the same is not known.
  std::vector<std::string> retargeted;
  /// Why not every request was tried, if a limit was passed.
  std::string excess;
};

/// What can be imported from `first` and not from `second`. Swap the two for what is new.
LostEntries lost_entries(const PackageFolder& first, const PackageFolder& second);

}  // namespace semproof::manifest
