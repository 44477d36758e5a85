#include "gates/audit/commits.h"

#include <fmt/core.h>

#include "gates/policy/report.h"
#include "gates/policy/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::audit {
namespace {

// Enough to see why a level was too low. `check --base` at that commit gives the rest.
constexpr std::size_t kCausesKept = 3;

bool fails(const Finding& finding) {
  return finding.severity == Severity::kError && finding.waiver.empty();
}

void keep_findings(const policy::Assessment& assessment, const Report& report, Judged& judged) {
  for (const Finding& finding : report.findings) {
    if (!fails(finding)) {
      continue;
    }
    judged.findings.push_back(finding);
    const policy::PackageLevel* row = first_of(
        assessment.packages, [&](const auto& each) { return each.name == finding.package; });
    const bool is_about_level =
        finding.rule == &policy::kLevelUnderstated || finding.rule == &policy::kChangesetMissing;
    // Under `required: always`, a changeset may be missing where nothing was measured.
    if (!is_about_level || row == nullptr || row->measured <= row->declared) {
      continue;
    }
    judged.reason = judged.is_understated ? judged.reason : finding.message;
    judged.is_understated = true;
    std::size_t kept = 0;
    for (const Finding& cause : assessment.evidence.findings) {
      if (cause.package == row->name && cause.level == row->measured && cause.waiver.empty() &&
          kept++ < kCausesKept) {
        judged.findings.push_back(cause);
      }
    }
  }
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
