#include "gates/audit/commits.h"

#include <fmt/core.h>

#include "gates/policy/report.h"
#include "gates/policy/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::audit {
namespace {

// One commit may fail a dozen packages for one cause, and must not drown the others. `check` at
// that commit gives the rest.
constexpr std::size_t kErrorsKept = 3;
constexpr std::size_t kCausesKept = 3;

bool fails(const Finding& finding) {
  return finding.severity == Severity::kError && finding.waiver.empty();
}

/// The package's row, if the finding says that its level is too low or missing. Under `required:
/// always`, a changeset may also be missing where nothing was measured.
const policy::PackageLevel* understated_by(const Finding& finding,
                                           const policy::Assessment& assessment) {
  if (finding.rule != &policy::kLevelUnderstated && finding.rule != &policy::kChangesetMissing) {
    return nullptr;
  }
  return first_of(assessment.packages, [&](const policy::PackageLevel& row) {
    return row.name == finding.package && row.measured > row.declared;
  });
}

void keep_causes(const policy::PackageLevel& row, const Report& report,
                 std::vector<Finding>& causes) {
  for (const Finding& cause : report.findings) {
    const auto is_same = [&](const Finding& kept) { return kept.message == cause.message; };
    if (causes.size() < kCausesKept && cause.package == row.name && cause.level == row.measured &&
        cause.waiver.empty() && !fails(cause) && !any_of(causes, is_same)) {
      causes.push_back(cause);
    }
  }
}

void keep_findings(const policy::Assessment& assessment, const Report& report, Judged& judged) {
  std::vector<Finding> causes;
  for (const Finding& finding : report.findings) {
    if (!fails(finding)) {
      continue;
    }
    if (judged.errors++ < kErrorsKept) {
      judged.findings.push_back(finding);
      // The remedy was for the author, back then.
      judged.findings.back().hint.clear();
    }
    if (const policy::PackageLevel* row = understated_by(finding, assessment)) {
      judged.reason = judged.is_understated ? judged.reason : finding.message;
      judged.is_understated = true;
      keep_causes(*row, report, causes);
    }
  }
  if (judged.errors > kErrorsKept) {
    judged.findings.back().hint =
        fmt::format("and {} in this commit", counted(judged.errors - kErrorsKept, "more error"));
  }
  append(judged.findings, std::move(causes));
  const Finding* obstacle = first_of(report.findings, [&](const Finding& finding) {
    return report.verdict == Verdict::kFail
               ? fails(finding)
               : finding.effect == Effect::kUndecided && finding.waiver.empty();
  });
  if (judged.reason.empty() && obstacle != nullptr && report.verdict != Verdict::kPass) {
    judged.reason = obstacle->message;
  }
}

}  // namespace

std::vector<Commit> list_commits(const GitRepository& repository, const std::string& range) {
  const std::vector<std::string_view> ends = split(range, "..");
  if (range.empty() || ends.size() > 2 || contains(range, "...")) {
    throw InputError({}, quote(range) + " is not a range of commits",
                     "Write FROM..TO, such as v1.0.0..main or HEAD~50..HEAD.");
  }
  std::vector<std::string> arguments{"rev-list", "--first-parent", "--no-commit-header",
                                     "--format=%H%x00%P%x00%cs%x00%s"};
  for (std::size_t index = 0; index < ends.size(); ++index) {
    arguments.push_back((index + 1 < ends.size() ? "^" : "") +
                        repository.resolve(ends[index].empty() ? "HEAD" : ends[index]));
  }
  arguments.emplace_back("--");
  const std::string output = repository.run(arguments);
  std::vector<Commit> commits;
  for (const std::string_view line : split_lines(output)) {
    const std::vector<std::string_view> parts = split(line, '\0');
    commits.push_back({std::string(parts.at(0)), std::string(split(parts.at(1), ' ').front()),
                       std::string(parts.at(2)), std::string(parts.at(3))});
  }
  if (commits.empty()) {
    throw NotMeasured({}, "the range " + quote(range) + " holds no commit",
                      "Put the older end first: FROM..TO.");
  }
  return commits;
}

Judged judge(const Commit& commit, evidence::Request request) {
  Judged judged{commit};
  request.branch.base = commit.parent;
  request.branch.head = commit.id;
  request.branch.start = StartAt::kBase;
  try {
    const policy::Assessment assessment = policy::assess_branch(request, {});
    const Report report = report_of(assessment);
    judged.verdict = report.verdict;
    judged.change = *report.change;
    judged.packages = report.fields["packages"];
    for (const policy::PackageLevel& row : assessment.packages) {
      judged.declared = std::max(judged.declared, row.declared);
    }
    keep_findings(assessment, report, judged);
    for (const CoverageRow& row : assessment.evidence.coverage) {
      judged.files += row.status == CoverageStatus::kIrrelevant ? 0 : 1;
      judged.measured_files += row.status == CoverageStatus::kMeasured ? 1 : 0;
      judged.partly_measured_files +=
          row.status == CoverageStatus::kUncovered && !row.kinds.empty() ? 1 : 0;
    }
  } catch (const Error& error) {
    // One commit with a broken package.json says nothing of the others.
    judged.reason = error.what();
  }
  return judged;
}

}  // namespace semproof::audit
