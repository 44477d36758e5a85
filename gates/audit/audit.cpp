#include "gates/audit/audit.h"

#include <fmt/core.h>

#include <algorithm>

#include "gates/audit/commits.h"
#include "gates/config/sections/coverage.h"
#include "gates/policy/overrides.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::audit {
namespace {

constexpr std::size_t kIdDigits = 9;
constexpr std::size_t kTitleBytes = 60;

std::string short_id(const Commit& commit) { return commit.id.substr(0, kIdDigits); }

/// Understated commits first, the worst level leading; then other failures, what was not measured,
/// and passes.
auto urgency_of(const Judged& judged) {
  return std::tuple(judged.is_understated, judged.verdict,
                    judged.is_understated ? judged.change.level : Level::kNone);
}

std::string outcome_of(const Judged& judged) {
  if (judged.is_understated) {
    return "understated";
  }
  return replace_all(to_string(judged.verdict), "-", " ");
}

Subject subject_of(const Judged& judged) {
  const Commit& commit = judged.commit;
  Subject subject{.name = commit.id, .change = judged.change};
  subject.fields.set("commit", text_value(commit.id))
      .set("date", text_value(commit.date))
      .set("title", text_value(commit.title))
      .set("verdict", text_value(to_string(judged.verdict)))
      .set("declared", text_value(to_string(judged.declared)))
      .set("measured", text_value(to_string(judged.change.level)))
      .set("understated", Value::boolean(judged.is_understated))
      .set("reason", judged.reason.empty() ? Value() : text_value(judged.reason))
      .set("errors", count_value(judged.errors))
      .set("files", count_value(judged.files))
      .set("measured_files", count_value(judged.measured_files))
      .set("partly_measured_files", count_value(judged.partly_measured_files))
      .set("packages", judged.packages);
  return subject;
}

std::vector<std::string> row_of(const Judged& judged) {
  const std::string& title = judged.commit.title;
  const bool is_lower_bound = judged.measured_files < judged.files || !judged.change.breaking;
  return {short_id(judged.commit),
          outcome_of(judged),
          std::string(to_string(judged.declared)),
          fmt::format("{}{}", to_string(judged.change.level),
                      is_lower_bound && judged.change.level != Level::kMajor ? " or more" : ""),
          judged.files == 0 ? "" : fmt::format("{} of {}", judged.measured_files, judged.files),
          title.size() > kTitleBytes ? fmt::format("{}…", utf8_prefix(title, kTitleBytes)) : title};
}

struct Totals {
  std::size_t understated = 0;
  std::size_t failed = 0;  ///< For another reason.
  std::size_t unmeasured = 0;
  std::size_t passed = 0;
  std::size_t files = 0;
  std::size_t measured_files = 0;
  std::size_t partly_measured_files = 0;

  void add(const Judged& judged) {
    if (judged.is_understated) {
      ++understated;
    } else if (judged.verdict == Verdict::kFail) {
      ++failed;
    } else {
      ++(judged.verdict == Verdict::kPass ? passed : unmeasured);
    }
    files += judged.files;
    measured_files += judged.measured_files;
    partly_measured_files += judged.partly_measured_files;
  }

  [[nodiscard]] std::size_t commits() const { return understated + failed + unmeasured + passed; }

  [[nodiscard]] std::string in_words() const {
    std::string coverage = "no file that matters changed";
    if (files > 0) {
      coverage = fmt::format("contracts covered {} of {} ({}%)", measured_files,
                             counted(files, "changed file"), measured_files * 100 / files);
    }
    if (partly_measured_files > 0) {
      coverage += fmt::format(", and {} more in part", partly_measured_files);
    }
    return fmt::format(
        "of {}, {} understated, {} failed otherwise, {} not measured and {} passed; {}",
        counted(commits(), "commit"), understated, failed, unmeasured, passed, coverage);
  }

  [[nodiscard]] Value as_fields() const {
    Value fields;
    fields.set("commits", count_value(commits()))
        .set("understated", count_value(understated))
        .set("failed", count_value(failed))
        .set("not_measured", count_value(unmeasured))
        .set("passed", count_value(passed))
        .set("files", count_value(files))
        .set("measured_files", count_value(measured_files))
        .set("partly_measured_files", count_value(partly_measured_files));
    return fields;
  }
};

Report summarise(std::vector<Judged> all) {
  std::ranges::stable_sort(all, std::greater<>(), urgency_of);
  Report report{.command = "audit"};
  Section table{.title = "Commits",
                .columns = {"commit", "check", "declared", "measured", "covered", "title"}};
  Section doubts{.title = "Not measured"};
  Totals totals;
  for (Judged& judged : all) {
    totals.add(judged);
    report.verdict = std::max(report.verdict, judged.verdict);
    report.subjects.push_back(subject_of(judged));
    table.rows.push_back(row_of(judged));
    if (judged.verdict == Verdict::kNotMeasured) {
      doubts.lines.push_back(short_id(judged.commit) + ": " + judged.reason);
    }
    for (Finding& finding : judged.findings) {
      finding.message.insert(0, short_id(judged.commit) + ": ");
      finding.fields.set("commit", text_value(judged.commit.id));
      finding.subject = judged.commit.id;
      report.findings.push_back(std::move(finding));
    }
  }
  report.summary = totals.in_words();
  report.fields.set("totals", totals.as_fields());
  report.sections.push_back(std::move(table));
  if (!doubts.lines.empty()) {
    report.sections.push_back(std::move(doubts));
  }
  return report;
}

}  // namespace

Report run(const Request& request) {
  const GitRepository repository = GitRepository::open();
  std::vector<Commit> commits = list_commits(repository, request.range);
  std::vector<std::string> notes;
  if (commits.back().parent.empty()) {
    notes.push_back(
        fmt::format("{} has no parent here to be compared with{}", short_id(commits.back()),
                    repository.is_shallow() ? "; `git fetch --unshallow` brings the rest" : ""));
    commits.pop_back();
  }
  if (commits.empty()) {
    throw NotMeasured({}, notes.front());
  }
  // A fault in today's configuration is the user's to mend, and no property of each old commit.
  const std::optional<std::string>& given = request.measure.branch.config_path;
  const Config today = Config::find(given);
  const std::string tracked = find_config_below(repository.root(), given).file();
  policy::known_rules(today);

  std::vector<Judged> all;
  for (const Commit& commit : commits) {
    if (request.progress) {
      request.progress(
          fmt::format("{} of {}: {}", all.size() + 1, commits.size(), short_id(commit)));
    }
    evidence::Request measure = request.measure;
    if (!given && today.exists() &&
        !repository.try_run({"cat-file", "-e", commit.id + ":" + tracked})) {
      measure.branch.config_path = today.file();
    }
    all.push_back(judge(commit, std::move(measure)));
  }
  Report report = summarise(std::move(all));
  report.notes = std::move(notes);
  report.unmeasured_warns = today.get<CoverageSettings>().unmeasured == Unmeasured::kWarn;
  report.fields.set("range", text_value(request.range));
  return report;
}

}  // namespace semproof::audit
