#pragma once

#include <string>
#include <vector>

#include "gates/policy/changesets.h"

namespace semproof::policy {

/// One row of the report's `packages`.
struct PackageLevel {
  std::string name;
  Level measured = Level::kNone;
  Level declared = Level::kNone;
  std::string current{};
  std::string next{};
  std::string source{};  ///< What made the declaration: "changeset", "version", "--declared".
  std::string exempt{};
  bool undecided = false;     ///< Something that was not measured could lie above `declared`.
  std::size_t uncovered = 0;  ///< How many of its changed files no contract covers.
};

/// Finds each package's declared level, and adds a finding where that is missing or untrue.
std::vector<PackageLevel> hold_levels(const Terms& terms, const Evidence& evidence,
                                      const BranchChangesets& branch,
                                      std::vector<Finding>& findings);

/// The packages that the conventions want named although no contract of theirs changed.
std::vector<std::string> otherwise_changed_packages(const Evidence& evidence);

}  // namespace semproof::policy
