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

  Edition edition = Edition::kTwo;
  std::vector<Group> fixed;   ///< Released together, always.
  std::vector<Group> linked;  ///< Share a version whenever they are released together.
  std::vector<std::string> ignored;
  bool versions_private_packages = true;
  bool workspace_ranges_only = false;
  bool peers_only_when_out_of_range = false;
  bool always_bumps_dependants = false;
  std::string base_branch;
  /// Which files make a package a changed one; nothing for all of them.
  std::optional<std::vector<std::string>> changed_file_patterns;
  std::optional<PreMode> pre;

  [[nodiscard]] bool in_pre_mode() const { return pre && !pre->exiting; }
  /// Whether a prerelease has used this changeset, so that it waits for the real release.
  [[nodiscard]] bool has_prereleased(const Changeset& changeset) const;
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

/// A published package and a skipped one that it needs, which the tool refuses: the first would be
/// released asking for a version of the second that never comes.
struct SkippedDependency {
  const Package* dependant;
  const Package* skipped;
};
std::vector<SkippedDependency> skipped_dependencies(std::span<const Package> packages,
                                                    const Settings& settings);

/// The level that these changesets give each package, by name or through its group. A bump that a
/// package merely inherits from a dependency says nothing about its own change, and is left out.
std::map<std::string, Level> declared_levels(std::span<const Package> packages,
                                             const Settings& settings,
                                             std::span<const Changeset> changesets);

}  // namespace semproof::changeset
