#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gates/report/report.h"

// What every format says about a report's coverage, so that they all say the same.

namespace semproof {

/// "measured", "unreadable", "uncovered" or "irrelevant".
std::string_view to_string(CoverageStatus status);
std::optional<CoverageStatus> parse_coverage_status(std::string_view text);

/// How many rows have this status; none in a report without coverage.
std::size_t count_files(const Report& report, CoverageStatus status);

/// Whether a changed file that was not covered, or not read, could call for a higher level.
bool is_lower_bound(const Report& report);

/// What stands beside the verdict: "level none or more; 2 files not covered". Empty for a report
/// with neither a change nor such files.
std::string describe_extent(const Report& report);

/// "5 changed files: 1 measured, 1 not covered, 3 irrelevant". Empty if there are no rows.
std::string describe_coverage(const Report& report);

/// Says why a verdict of not measured has the exit status 0. Empty in any other report.
std::string_view describe_leniency(const Report& report);

/// Files of one package that were left unmeasured for the same reason.
struct CoverageGap {
  CoverageStatus status = CoverageStatus::kUncovered;
  std::string_view package;
  std::string_view reason;
  std::vector<std::string_view> files{};

  /// "Not read" or "Not covered".
  [[nodiscard]] std::string_view title() const;
  /// "lib: its types were compared, and its behaviour was not".
  [[nodiscard]] std::string cause() const;
  /// "a.ts, b.ts and 7 more".
  [[nodiscard]] std::string list_files(std::size_t limit) const;
};

/// The unreadable files first, then the uncovered ones; each by package. They point into `report`.
std::vector<CoverageGap> coverage_gaps(const Report& report);

/// Every row, as a table that text shows only under `--verbose`.
Section coverage_table(const Report& report);

}  // namespace semproof
