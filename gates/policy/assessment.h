#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "gates/packages/releases.h"
#include "gates/policy/changesets.h"
#include "gates/policy/terms.h"
#include "gates/policy/waivers.h"

namespace semproof::policy {

/// What is being judged.
enum class Occasion : std::uint8_t {
  kBranch,   ///< What one branch introduces, against what that branch declares.
  kRelease,  ///< Everything since the last release, against the next version.
};

/// What made a package's declaration.
enum class Declarer : std::uint8_t { kNothing, kChangeset, kVersion, kApiVersion, kOption };

/// The words of the report's `exempt` and `source`; empty for kNone and kNothing.
std::string_view to_string(Exemption exemption);
std::string_view to_string(Declarer declarer);

/// One row of the report's `packages`.
struct PackageLevel {
  std::string name;
  Level measured = Level::kNone;
  Level declared = Level::kNone;
  std::string current{};
  std::string next{};
  Declarer source = Declarer::kNothing;
  Exemption exempt = Exemption::kNone;
  bool undecided = false;     ///< Something that was not measured could lie above `declared`.
  std::size_t uncovered = 0;  ///< How many of its changed files no contract covers.
};

/// The evidence, weighed, and what was declared beside it. `check`, `release`, `audit` and
/// `changeset write` each make their report from one.
struct Assessment {
  Occasion occasion;
  Terms terms;
  Evidence evidence;
  Waivers waivers;
  /// The packages whose evidence starts at their last release, and not at the merge base.
  std::map<std::string, changeset::ReleaseTag> baselines{};
  /// Those of them to which the branch gives a new version and nothing else. That version may be
  /// published as it is, so a changeset that comes with it is too late.
  std::set<std::string> only_versioned{};
  BranchChangesets changesets{};
  std::vector<PackageLevel> packages{};
  std::vector<Finding> findings{};  ///< About declarations, waivers and settings.

  [[nodiscard]] Exemption exemption_of(const std::string& package) const;
  [[nodiscard]] bool is_service() const {
    return evidence.conventions.delivery == changeset::Delivery::kService;
  }
};

/// Measures the branch from its merge base, and each package whose version it raises from that
/// package's last release.
Assessment assess_branch(const evidence::Request& request, const Terms& terms);

/// Measures each package from its last release, or all of them from the request's `base` if it has
/// one. With a `head`, that commit is the release, and its own tags do not count.
Assessment assess_release(const evidence::Request& request, const Terms& terms);

}  // namespace semproof::policy
