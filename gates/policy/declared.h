#pragma once

#include <map>
#include <string>

#include "gates/policy/assessment.h"

namespace semproof::policy {

/// What is declared of each package: by `--declared`, by changesets, or by a version.
class DeclaredLevels {
 public:
  explicit DeclaredLevels(const Assessment& assessment);

  /// The package's row, with everything but `undecided`.
  [[nodiscard]] PackageLevel of(const PackageChange& change) const;
  /// Whether a changeset gives it a release, by name or through a group.
  [[nodiscard]] bool releases(const std::string& package) const;
  /// The highest level that its users are warned of. That is the declared one, except in pre mode:
  /// 2.0.0-rc.1 stands for a major already, so a patch on the way to 2.0.0 may break.
  [[nodiscard]] Level announced(const PackageLevel& row) const;

 private:
  const Assessment& assessment_;
  std::map<std::string, Level> by_changeset_;
  std::map<std::string, changeset::Release> plan_;
};

/// What all the pending changesets add up to, by package.
std::map<std::string, changeset::Release> pending_releases(const Evidence& evidence);

/// The version after a release at this level; the same text if it is no version.
std::string bumped(const std::string& version, Level level);

}  // namespace semproof::policy
