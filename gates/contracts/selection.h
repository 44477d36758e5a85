#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "gates/contracts/measurement.h"

namespace semproof::contracts {

/// A file's path on each side; empty where it does not exist.
struct PathPair {
  std::string before;
  std::string after;

  /// What reports call the file.
  [[nodiscard]] const std::string& name() const { return after.empty() ? before : after; }
};

/// How files came to be selected, which decides how readily they are taken for contracts.
enum class Choice : std::uint8_t {
  kDiscovered,  ///< Nobody said that there are contracts among them.
  kFolder,      ///< They lie in a folder or package that `diff` was given.
  kListed,      ///< An entry of semproof.yaml covers them.
  kTwoFiles,    ///< `diff` was given these two.
};

/// What is compared of two trees. References may lead to any other file of the trees.
struct Selection {
  std::vector<PathPair> files{};
  /// For the kinds that read code.
  std::vector<PackagePair> packages{};
  Choice choice = Choice::kFolder;
  /// Those of `files` that the user named one by one, or by an unknown extension.
  std::set<std::string> named{};
  /// Files that are already known to be only parts of an API description.
  std::set<std::string> pieces{};
  /// Git's ids of contents that refer to no other file, which need not be searched. Gains those
  /// that are found to be so. May be null.
  std::unordered_set<std::string>* self_contained = nullptr;
  /// Set for the sides of a branch, whose roots lie at `mount`.
  const sources::RepositoryReach* repository = nullptr;
  std::string mount{};
};

/// Each file of either tree, with the file of the same path in the other.
std::vector<PathPair> pair_by_path(const FileTree& before, const FileTree& after);

}  // namespace semproof::contracts
