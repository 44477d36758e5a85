#pragma once

#include <string>
#include <vector>

#include "gates/config/path_rules.h"
#include "gates/contracts/measurement.h"
#include "gates/report/coverage.h"

namespace semproof::contracts {

struct ChangedFile {
  std::string path;
  std::string package{};  ///< Empty if it belongs to none.
  std::string folder{};   ///< Of the package, if that is released by itself.
  /// Whether only its package's folder moved, and its bytes are the same.
  bool has_only_moved = false;
  bool is_offered = false;  ///< Whether its package.json takes it off the built-in list.
};

/// One row for each file, from what was read of it. `irrelevant` amends the built-in list.
std::vector<CoverageRow> account_for(const std::vector<ChangedFile>& files,
                                     const Measurement& measurement, const PathRules& irrelevant);

/// The finding that says why a contract was not measured.
Finding unread_finding(const Unread& unread);

/// For `--require-coverage`: a finding that is not measured for each package with uncovered files.
std::vector<Finding> uncovered_findings(const std::vector<CoverageRow>& rows);

}  // namespace semproof::contracts
