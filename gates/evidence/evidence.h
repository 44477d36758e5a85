#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gates/config/branch.h"
#include "gates/config/sections/conventions.h"
#include "gates/packages/workspace.h"
#include "gates/report/report.h"
#include "ledgers/changeset/declaration.h"
#include "validator/base/date.h"

namespace semproof::evidence {

/// Which branch is measured, and within what limits.
struct Request {
  BranchRequest branch{};
  bool no_exec = false;
  Date today{};
  std::vector<std::string> allowed_paths{};
  std::size_t jobs = 1;
  bool requires_coverage = false;  ///< Whether an uncovered file counts as not measured.
  /// If set, only the contracts and the changed files of these packages are looked at.
  std::optional<std::set<std::string>> packages{};

  [[nodiscard]] bool takes(const std::string& package) const {
    return !packages || packages->contains(package);
  }
};

/// The `info.version` of one API description.
struct ApiVersions {
  std::string before;
  std::string after;
  Level measured = Level::kNone;
};

/// Why no level is asked of a package. The workspace gives the first two, and the policy the
/// others.
enum class Exemption : std::uint8_t { kNone, kPrivate, kIgnored, kSkipped, kUnreleased, kRetired };

/// What the branch does to the contracts of one package.
struct PackageChange {
  changeset::Package package;
  std::string old_version{};
  bool removed = false;
  Exemption exempt = Exemption::kNone;
  /// The `info.version` of its API descriptions, before and after.
  std::vector<ApiVersions> apis{};
  std::size_t uncovered = 0;  ///< How many of its changed files no contract covers.
  /// Whether it may have changed more than was measured, through its own files or shared ones.
  bool is_lower_bound = false;

  // These follow from the findings that are not waived.
  Level measured = Level::kNone;  ///< Under the policy.
  Level ceiling = Level::kNone;   ///< What it could be, given what is undecided.
  bool breaking = false;
  changeset::Direction shown{};     ///< What a declaration must own up to.
  changeset::Direction possible{};  ///< What it may claim without overstating.
  changeset::ProtocolKind kind = changeset::ProtocolKind::kNone;
  bool reworded = false;  ///< A description that authors read has changed.
};

/// All that is known about a branch before its declarations are read.
struct Evidence {
  Branch branch;
  changeset::Conventions conventions{};
  changeset::Workspace workspace{};
  changeset::Workspace old_workspace{};
  std::map<std::string, PackageChange> packages{};
  std::vector<Subject> subjects{};
  /// Grouped. Those about a change have a `package`, and the level that the policy gives them.
  std::vector<Finding> findings{};
  std::vector<std::string> notes{};
  std::vector<CoverageRow> coverage{};  ///< One row for each changed file.
};

/// Measures every contract. The totals of each package are left to `total_packages`.
Evidence gather_evidence(const Request& request);
/// The same for a branch that is already open, in place of `request.branch`.
Evidence gather_evidence(Branch opened, const Request& request);

}  // namespace semproof::evidence
