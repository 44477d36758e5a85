#pragma once

#include <set>
#include <string>
#include <vector>

#include "gates/contracts/measurement.h"

namespace semproof::init {

/// What `check` will find in a repository with no help.
struct Inventory {
  /// Files, and the package.json of each package that has a contract in its code; sorted.
  std::vector<std::string> contracts;
  std::set<std::string> schemas;           ///< Those of them that are bare schemas.
  std::vector<std::string> bare_packages;  ///< The public ones with nothing but a package.json.
  std::vector<contracts::Unread> unread;
};

Inventory take_inventory(const FileTreePtr& tree, std::size_t jobs);

}  // namespace semproof::init
