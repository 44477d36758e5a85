#include "gates/report/coverage_summary.h"

#include <fmt/core.h>

#include <array>
#include <map>
#include <tuple>

#include "gates/report/wording.h"
#include "validator/base/sequence.h"

namespace semproof {
namespace {

struct StatusNames {
  CoverageStatus status;
  std::string_view in_json;
  std::string_view in_words;
};

constexpr std::array<StatusNames, 4> kStatuses{{
    {CoverageStatus::kMeasured, "measured", "measured"},
    {CoverageStatus::kUnreadable, "unreadable", "not read"},
    {CoverageStatus::kUncovered, "uncovered", "not covered"},
    {CoverageStatus::kIrrelevant, "irrelevant", "irrelevant"},
}};

const StatusNames& names_of(CoverageStatus status) {
  return *first_of(kStatuses, [&](const StatusNames& each) { return each.status == status; });
}

bool is_gap(CoverageStatus status) {
  return status == CoverageStatus::kUnreadable || status == CoverageStatus::kUncovered;
}

std::span<const CoverageRow> rows_of(const Report& report) {
  return report.coverage ? std::span(*report.coverage) : std::span<const CoverageRow>();
}

}  // namespace

std::string_view to_string(CoverageStatus status) { return names_of(status).in_json; }

std::optional<CoverageStatus> parse_coverage_status(std::string_view text) {
  const StatusNames* names =
      first_of(kStatuses, [&](const StatusNames& each) { return each.in_json == text; });
  return names != nullptr ? std::optional(names->status) : std::nullopt;
}

std::size_t count_files(const Report& report, CoverageStatus status) {
  return count_of(rows_of(report), [&](const CoverageRow& row) { return row.status == status; });
}

bool is_lower_bound(const Report& report) {
  return report.change && report.change->level != Level::kMajor &&
         any_of(rows_of(report), [](const CoverageRow& row) { return is_gap(row.status); });
}

std::string describe_extent(const Report& report) {
  std::vector<std::string> gaps;
  for (const StatusNames& names : kStatuses) {
    if (const std::size_t count = count_files(report, names.status);
        count > 0 && is_gap(names.status)) {
      gaps.push_back(fmt::format("{} {}", counted(count, "file"), names.in_words));
    }
  }
  if (!report.change) {
    return join(gaps, ", ");
  }
  const std::string level =
      describe(*report.change, is_lower_bound(report) ? Bound::kLower : Bound::kExact);
  return gaps.empty() ? level : level + "; " + join(gaps, ", ");
}

std::string describe_coverage(const Report& report) {
  std::vector<std::string> parts;
  for (const StatusNames& names : kStatuses) {
    if (const std::size_t count = count_files(report, names.status); count > 0) {
      parts.push_back(fmt::format("{} {}", count, names.in_words));
    }
  }
  return parts.empty() ? ""
                       : counted(rows_of(report).size(), "changed file") + ": " + join(parts, ", ");
}

std::string_view describe_leniency(const Report& report) {
  return exit_status(report) == exit_status(report.verdict)
             ? ""
             : "the exit status is 0 all the same, under `unmeasured: warn`";
}

std::string_view CoverageGap::title() const {
  return status == CoverageStatus::kUnreadable ? "Not read" : "Not covered";
}

std::string CoverageGap::cause() const {
  const std::string_view usual = status == CoverageStatus::kUnreadable
                                     ? "it may be a contract, and was not understood"
                                     : "no contract shows what it does";
  return fmt::format("{}{}{}", package, package.empty() ? "" : ": ",
                     reason.empty() ? usual : reason);
}

std::string CoverageGap::list_files(std::size_t limit) const {
  return list_in_words({files.begin(), files.end()}, limit);
}

std::vector<CoverageGap> coverage_gaps(const Report& report) {
  std::map<std::tuple<CoverageStatus, std::string_view, std::string_view>, CoverageGap> gaps;
  for (const CoverageRow& row : rows_of(report)) {
    if (is_gap(row.status)) {
      const CoverageGap gap{row.status, row.package, row.reason};
      gaps.try_emplace({gap.status, gap.package, gap.reason}, gap)
          .first->second.files.emplace_back(row.file);
    }
  }
  return mapped(gaps, [](const auto& entry) { return entry.second; });
}

Section coverage_table(const Report& report) {
  return {.title = "Changed files",
          .columns = {"file", "status", "package", "kinds", "reason"},
          .rows = mapped(rows_of(report),
                         [](const CoverageRow& row) {
                           return std::vector<std::string>{
                               row.file, std::string(to_string(row.status)), row.package,
                               join(row.kinds, ", "), row.reason};
                         }),
          .verbose_only = true};
}

}  // namespace semproof
