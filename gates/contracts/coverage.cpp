#include "gates/contracts/coverage.h"

#include <fmt/core.h>

#include <map>

#include "gates/contracts/irrelevant.h"
#include "gates/contracts/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts {
namespace {

/// All that the measurements say of one file.
struct Record {
  std::vector<std::string> kinds;
  bool is_read = false;
  std::string unread;
  std::string left_out;
  std::string remark;

  void note_kind(std::string_view kind) {
    if (!kind.empty() && !holds(kinds, kind)) {
      kinds.emplace_back(kind);
    }
  }
};

using Records = std::map<std::string_view, Record>;

Records records_of(const std::vector<ChangedFile>& files, const Measurement& measurement) {
  Records records;
  for (const ChangedFile& file : files) {
    records.try_emplace(file.path);
  }
  Record of_unchanged;
  const auto record_of = [&](const std::string& path) -> Record& {
    const auto found = records.find(sources::file_of(path));
    return found != records.end() ? found->second : of_unchanged;
  };
  for (const Reading& reading : measurement.readings) {
    Record& record = record_of(reading.file);
    record.is_read = true;
    record.note_kind(reading.kind);
    record.left_out = record.left_out.empty() ? reading.left_out : record.left_out;
  }
  for (const Unread& unread : measurement.unread) {
    record_of(unread.file).unread = unread.cause;
    record_of(unread.file).note_kind(unread.kind);
    for (const std::string& path : unread.behind) {
      Record& record = record_of(path);
      record.note_kind(unread.kind);
      if (record.unread.empty()) {
        record.unread = fmt::format("it is part of {}, which was not measured", unread.file);
      }
    }
  }
  for (const Skipped& skipped : measurement.skipped) {
    if (!skipped.reason.empty()) {
      record_of(skipped.file).remark = skipped.reason;
    }
  }
  return records;
}

std::pair<CoverageStatus, std::string> standing_of(const ChangedFile& file, const Record& record,
                                                   const PathRules& irrelevant) {
  if (!record.unread.empty()) {
    return {CoverageStatus::kUnreadable, record.unread};
  }
  if (record.is_read && (record.left_out.empty() || file.has_only_moved)) {
    return {CoverageStatus::kMeasured, ""};
  }
  const std::optional<bool> is_listed = irrelevant.lists(file.path);
  if (is_listed == true) {
    return {CoverageStatus::kIrrelevant, "semproof.yaml lists it as irrelevant"};
  }
  const std::string inner = seen_from(file.folder, file.path);
  const std::string_view what = is_listed || file.is_offered ? "" : irrelevant_as(inner);
  // What a contract reads is part of the package, whatever it is called. But the compiler is given
  // all of a package's TypeScript, `vitest.config.ts` and `test/setup.ts` too.
  const bool is_only_compiled = record.kinds == std::vector<std::string>{"typescript"} &&
                                !inner.starts_with("src/") && !inner.starts_with("lib/");
  if (record.is_read && (what.empty() || !is_only_compiled)) {
    return {CoverageStatus::kUncovered, record.left_out};
  }
  if (file.has_only_moved) {
    return {CoverageStatus::kIrrelevant, "it moved with its package, and is the same"};
  }
  if (!what.empty()) {
    return {CoverageStatus::kIrrelevant, std::string(what)};
  }
  return {CoverageStatus::kUncovered,
          record.remark.empty() ? "no contract reads it" : record.remark};
}

}  // namespace

std::vector<CoverageRow> account_for(const std::vector<ChangedFile>& files,
                                     const Measurement& measurement, const PathRules& irrelevant) {
  const Records records = records_of(files, measurement);
  return mapped(files, [&](const ChangedFile& file) {
    const Record& record = records.at(file.path);
    auto [status, reason] = standing_of(file, record, irrelevant);
    CoverageRow row{file.path, file.package, status, record.kinds, std::move(reason)};
    std::ranges::sort(row.kinds);
    return row;
  });
}

Finding unread_finding(const Unread& unread) {
  Finding finding(kContractUnmeasured, unread.location, unread.cause);
  finding.effect = Effect::kUndecided;
  finding.hint = unread.remedy;
  finding.identity = unread.identity.empty() ? unread.cause : unread.identity;
  finding.subject = unread.file;
  // As for any undecided change, a note says that it cannot be a break.
  finding.severity = unread.ceiling < Level::kMajor ? Severity::kNote : Severity::kWarning;
  return finding;
}

std::vector<Finding> uncovered_findings(const std::vector<CoverageRow>& rows) {
  std::map<std::string, std::vector<std::string>> by_package;
  for (const CoverageRow& row : rows) {
    if (row.status == CoverageStatus::kUncovered) {
      by_package[row.package].push_back(row.file);
    }
  }
  return mapped(by_package, [](const auto& entry) {
    const auto& [package, files] = entry;
    Finding finding(kChangeUncovered, {files.front()},
                    fmt::format("no contract covers the change to {}", list_in_words(files)));
    finding.effect = Effect::kUndecided;
    finding.hint =
        "add a contract that shows it, or list what cannot matter under `irrelevant` in "
        "semproof.yaml";
    finding.identity = join(files, "\n");
    finding.package = package;
    return finding;
  });
}

}  // namespace semproof::contracts
