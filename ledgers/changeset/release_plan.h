#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ledgers/changeset/changeset.h"
#include "ledgers/changeset/package.h"

namespace semproof::changeset {

/// .changeset/pre.json.
struct PreMode {
  bool exiting = false;  ///< The next release is the real one.
  std::string tag;
  std::vector<std::string> released;  ///< The ids of changesets that a prerelease has used.
};

/// What .changeset/config.json and pre.json say about versions, with globs expanded to names.
struct Settings {
  using Group = std::vector<std::string>;

  std::vector<Group> fixed;   ///< Released together, always.
  std::vector<Group> linked;  ///< Share a version whenever they are released together.
  std::vector<std::string> ignored;
  bool versions_private_packages = true;
  bool workspace_ranges_only = false;
  bool peers_only_when_out_of_range = false;
  bool always_bumps_dependants = false;
  std::string base_branch;
  std::optional<PreMode> pre;

  [[nodiscard]] bool in_pre_mode() const { return pre && !pre->exiting; }
  [[nodiscard]] bool ignores(const std::string& name) const;
  /// Whether the Changesets tool leaves this package's version alone.
  [[nodiscard]] bool skips(const Package& package) const;
};

struct Release {
  Level level = Level::kNone;
  std::string next;
  std::string cause;                    ///< Why it is at this level, in a few words.
  std::vector<std::string> changesets;  ///< The ids of those that name the package.
};

/// The releases that `changeset version` would make, by package name: those that the changesets
/// ask for, their dependants, and their fixed and linked groups. Names that are not in `packages`
/// are passed over. Throws `InputError` for a version that is needed and cannot be read.
std::map<std::string, Release> plan_releases(std::span<const Package> packages,
                                             const Settings& settings,
                                             std::span<const Changeset> changesets);

/// The level that these changesets give each package, by name or through its group. A bump that a
/// package merely inherits from a dependency says nothing about its own change, and is left out.
std::map<std::string, Level> declared_levels(const Settings& settings,
                                             std::span<const Changeset> changesets);

}  // namespace semproof::changeset
