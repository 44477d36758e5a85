#include "gates/diff/diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "gates/contracts/measure.h"
#include "gates/contracts/schema/rules.h"
#include "gates/contracts/version.h"
#include "gates/policy/comparison.h"
#include "gates/sources/operand.h"
#include "gates/workspace/files.h"
#include "gates/workspace/glob.h"
#include "gates/workspace/parallel.h"
#include "validator/base/sequence.h"

namespace semproof::diff {
namespace {

using contracts::Measurement;
using contracts::Options;
using contracts::Selection;
using sources::Operand;

constexpr std::size_t kSkippedNamesShown = 8;

Selection select_all(const FileTree& before, const FileTree& after,
                     const std::vector<std::string>& exclude) {
  const std::vector<Glob> globs(exclude.begin(), exclude.end());
  Selection selection;
  std::set_union(before.list().begin(), before.list().end(), after.list().begin(),
                 after.list().end(), std::back_inserter(selection.paths));
  std::erase_if(selection.paths, [&](const std::string& path) {
    return std::any_of(globs.begin(), globs.end(),
                       [&](const Glob& glob) { return glob.covers(path); });
  });
  return selection;
}

constexpr std::string_view kManifest = "package.json";

/// The finding goes with the subject that changed most, so that its shard reports it.
void hold_package_version(const FileTree& before, const FileTree& after, Measurement& measurement) {
  if (!before.exists(kManifest) || !after.exists(kManifest)) {
    if (before.exists(kManifest) || after.exists(kManifest)) {
      measurement.notes.emplace_back(
          "only one side has a package.json, so its version is not checked");
    }
    return;
  }
  const Document old = before.load(kManifest);
  const Document now = after.load(kManifest);
  const Value& version = now.root["version"];
  if (version.is_null() && old.root["version"].is_null()) {
    return;
  }
  const Subject& worst = *std::ranges::max_element(
      measurement.subjects, {}, [](const Subject& s) { return s.change.value_or(Change{}).level; });
  if (std::optional<Finding> fault = contracts::hold_version(
          "the package's version", {now.name, version.position(), "/version"},
          old.root["version"].as_string(), version.as_string(), measurement.change().level)) {
    fault->subject = worst.name;
    measurement.findings.push_back(*std::move(fault));
  }
}

Measurement measure_request(const Request& request) {
  const std::vector<Operand> sides = parallel_map(2, request.options.jobs, [&](std::size_t side) {
    return sources::open_operand(side == 0 ? request.before : request.after);
  });
  const Operand& before = sides[0];
  const Operand& after = sides[1];
  if (before.file && after.file) {
    return measure_files(before.tree, *before.file, after.tree, *after.file, request.options);
  }
  if (before.file || after.file) {
    throw InputError({before.file ? request.before : request.after, {}, {}},
                     fmt::format("this is one file, but {} holds many",
                                 before.file ? request.after : request.before),
                     "compare two files, or two folders or packages");
  }
  Measurement measurement =
      measure(before.tree, after.tree, select_all(*before.tree, *after.tree, request.exclude),
              request.options);
  if (measurement.subjects.empty()) {
    throw NotMeasured(
        {}, fmt::format("neither {} nor {} holds a contract", request.before, request.after),
        "check the paths, or name the files' kind with --kind");
  }
  if (request.options.check_version) {
    hold_package_version(*before.tree, *after.tree, measurement);
  }
  return measurement;
}

/// Names the skipped documents, by folder where they are many, and counts the other files.
std::string skipped_note(const std::vector<std::string>& skipped) {
  std::map<std::string, std::vector<std::string_view>> by_folder;
  for (const std::string& path : skipped) {
    if (contracts::may_be_contract(path)) {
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

void list_skipped(const std::vector<std::string>& skipped, Report& report) {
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
    changed += change.level != Level::kNone ? 1 : 0;
    breaking += change.breaking.value_or(false) ? 1 : 0;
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
  Measurement measurement = measure_request(request);
  Report report;
  if (request.sharded) {
    keep_shard(measurement, request.options, report);
  }
  report.command = "diff";
  report.change = measurement.change();
  report.subjects = std::move(measurement.subjects);
  report.findings = std::move(measurement.findings);
  append(report.notes, std::move(measurement.notes));
  const Verdict by_findings = policy::hold_comparison(
      report, request.options.config != nullptr ? *request.options.config : Config(),
      {.allow = request.allow,
       .today = request.options.today.value_or(today()),
       .repeats = policy::Repeats::kGroup,
       .folder = request.after});
  report.verdict = settle(by_findings, *report.change, request);
  report.summary = summarise(report);
  list_skipped(measurement.skipped, report);
  return report;
}

}  // namespace semproof::diff
