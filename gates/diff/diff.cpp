#include "gates/diff/diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "gates/config/sections/coverage.h"
#include "gates/contracts/coverage.h"
#include "gates/contracts/rules.h"
#include "gates/contracts/schema/rules.h"
#include "gates/diff/operands.h"
#include "gates/policy/comparison.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::diff {
namespace {

using contracts::Measurement;
using contracts::Options;

constexpr std::size_t kSkippedNamesShown = 8;

/// Names the skipped documents, by folder where they are many, and counts the other files.
std::string skipped_note(const std::vector<std::string>& skipped) {
  std::map<std::string, std::vector<std::string_view>> by_folder;
  for (const std::string& path : skipped) {
    if (sources::has_document_name(path)) {
      by_folder[parent_path(path)].push_back(path);
    }
  }
  std::vector<std::string> names;
  std::size_t named = 0;
  for (const auto& [folder, paths] : by_folder) {
    if (names.size() >= kSkippedNamesShown) {
      break;
    }
    named += paths.size();
    if (paths.size() > 3) {
      names.push_back(fmt::format("{} files in {}/", paths.size(), folder.empty() ? "." : folder));
    } else {
      names.insert(names.end(), paths.begin(), paths.end());
    }
  }
  if (const std::size_t rest = skipped.size() - named; rest > 0) {
    names.push_back(fmt::format("{} other file{}", rest, rest == 1 ? "" : "s"));
  }
  std::string note = "skipped, as no known kind of contract: " + names.front();
  for (std::size_t i = 1; i < names.size(); ++i) {
    note += ", " + names[i];
  }
  return note;
}

void list_skipped(const std::vector<contracts::Skipped>& files, Report& report) {
  std::vector<std::string> skipped = mapped(files, [](const auto& each) { return each.file; });
  sort_distinct(skipped);
  Value paths = Value::array();
  for (const std::string& path : skipped) {
    paths.push_back(Value::string(path));
  }
  report.fields.set("skipped", std::move(paths));
  if (!skipped.empty()) {
    report.notes.push_back(skipped_note(skipped));
    report.sections.push_back({"Skipped", skipped, {}, {}, true});
  }
}

std::string summarise(const Report& report) {
  std::size_t changed = 0;
  std::size_t breaking = 0;
  std::size_t undecided = 0;
  for (const Subject& subject : report.subjects) {
    const Change change = subject.change.value_or(Change{});
    if (change.level != Level::kNone) {
      ++changed;
    }
    if (change.breaking.value_or(false)) {
      ++breaking;
    }
    undecided += change.narrows && change.widens && change.breaking ? 0 : 1;
  }
  const auto findings_of = [&](const Rule& rule) {
    return static_cast<std::size_t>(
        std::count_if(report.findings.begin(), report.findings.end(),
                      [&](const Finding& finding) { return finding.rule == &rule; }));
  };
  const std::size_t total = report.subjects.size();
  std::string summary =
      fmt::format("{} of {} contract{} changed", changed, total, total == 1 ? "" : "s");
  const auto mention = [&](std::size_t count, std::string_view one, std::string_view many) {
    if (count > 0) {
      summary += fmt::format(", {} {}", count, count == 1 ? one : many);
    }
  };
  mention(breaking, "breaking", "breaking");
  mention(undecided, "undecided", "undecided");
  mention(findings_of(contracts::kSchemaRemoved), "schema removed", "schemas removed");
  mention(findings_of(contracts::kSchemaAdded), "schema added", "schemas added");
  return summary;
}

void keep_shard(Measurement& measurement, const Options& options, Report& report) {
  std::string work;
  std::size_t position = 0;
  for (Subject& subject : measurement.subjects) {
    work += subject.name + "\n";
    subject.fields.set("position", count_value(position++));
  }
  std::erase_if(measurement.subjects, [&](const Subject& s) { return !options.takes(s.name); });
  std::erase_if(measurement.findings, [&](const Finding& f) { return !options.takes(f.subject); });
  options.shard.stamp(report, work);
}

/// What is undecided matters only if it could lift the level above the allowed one, or above a
/// version that is checked.
Verdict settle(Verdict by_findings, const Change& change, const Request& request) {
  const Level allowed = request.allow;
  if (by_findings == Verdict::kFail ||
      (allowed == Level::kMajor && !request.options.check_version)) {
    return by_findings;
  }
  if (!change.breaking.has_value()) {
    return Verdict::kNotMeasured;
  }
  return allowed == Level::kMinor ? Verdict::kPass : by_findings;
}

}  // namespace

Report run(const Request& request) {
  auto [measurement, coverage] = measure_operands(request);
  const Config config = request.options.config != nullptr ? *request.options.config : Config();
  std::vector<Finding> gaps = mapped(measurement.unread, contracts::unread_finding);
  Report report{.command = "diff"};
  if (request.sharded) {
    keep_shard(measurement, request.options, report);
  }
  report.change = measurement.change();
  report.change->absorb(change_of(gaps));
  if (request.requires_coverage && coverage) {
    append(gaps, contracts::uncovered_findings(*coverage));
  }
  append(measurement.findings, std::move(gaps));
  report.coverage = std::move(coverage);
  report.unmeasured_warns = config.get<CoverageSettings>().unmeasured == Unmeasured::kWarn;
  report.subjects = std::move(measurement.subjects);
  report.findings = std::move(measurement.findings);
  append(report.notes, std::move(measurement.notes));
  const Verdict by_findings =
      policy::hold_comparison(report, config,
                              {.allow = request.allow,
                               .today = request.options.today.value_or(today()),
                               .repeats = policy::Repeats::kGroup,
                               .folder = request.after});
  report.verdict = settle(by_findings, *report.change, request);
  if (report.verdict == Verdict::kPass && any_of(report.findings, [](const Finding& finding) {
        return finding.rule == &contracts::kChangeUncovered && finding.waiver.empty();
      })) {
    report.verdict = Verdict::kNotMeasured;
  }
  report.summary = summarise(report);
  list_skipped(measurement.skipped, report);
  return report;
}

}  // namespace semproof::diff
