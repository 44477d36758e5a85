#include "gates/release/release.h"

#include <fmt/core.h>

#include "gates/policy/report.h"
#include "gates/policy/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::release {
namespace {

using policy::Assessment;
using policy::Exemption;
using policy::PackageLevel;

// The JSON report has them all.
constexpr std::size_t kMaxBreaksShown = 40;

/// What the package's users have to be told. A waiver excuses a break from the version number, and
/// it is a break all the same. Of a package that is gone, that is all there is to say.
std::vector<const Finding*> breaks_of(const PackageLevel& row, const Assessment& assessment) {
  std::vector<const Finding*> breaks;
  // A private root is measured along with the shared files, and has no users to tell.
  if (row.exempt == Exemption::kPrivate && !assessment.baselines.contains(row.name)) {
    return breaks;
  }
  for (const Finding& finding : assessment.findings) {
    if (finding.package == row.name &&
        (finding.rule == &policy::kPackageRetired || finding.rule == &policy::kPackageRemoved)) {
      return {&finding};
    }
  }
  for (const Finding& finding : assessment.evidence.findings) {
    if (finding.breaking && finding.package == row.name) {
      breaks.push_back(&finding);
    }
  }
  return breaks;
}

void list_breaks(const Assessment& assessment, Report& report) {
  Value all = Value::array();
  Section notes{.title = "Breaks for the release notes"};
  for (const PackageLevel& row : assessment.packages) {
    const std::vector<const Finding*> breaks = breaks_of(row, assessment);
    const bool is_planned = !row.next.empty() && row.next != row.current;
    const std::string release = is_planned ? row.name + " " + row.next : row.name;
    for (std::size_t index = 0; index < breaks.size(); ++index) {
      const Finding& finding = *breaks[index];
      Value fields;
      fields.set("package", text_value(row.name))
          .set("version", is_planned ? text_value(row.next) : Value())
          .set("message", text_value(finding.message))
          .set("file", text_value(finding.location.file))
          .set("fingerprint", text_value(fingerprint(finding)))
          .set("waiver", finding.waiver.empty() ? Value() : text_value(finding.waiver));
      all.push_back(std::move(fields));
      if (index < kMaxBreaksShown) {
        // That a package is gone names the package already.
        const std::string line =
            finding.effect ? release + ": " + finding.message : finding.message;
        notes.lines.push_back(finding.waiver.empty() ? line : line + " (waived)");
      }
    }
    if (breaks.size() > kMaxBreaksShown) {
      notes.lines.push_back(
          fmt::format("{}: and {} more, which the JSON report lists under `breaks`", release,
                      breaks.size() - kMaxBreaksShown));
    }
  }
  report.fields.set("breaks", std::move(all));
  if (!notes.lines.empty()) {
    report.sections.push_back(std::move(notes));
  }
}

/// If 2.0.0 did go out, a break on the way from 1.0.0 to 2.0.1 is not covered after all.
void note_untagged_versions(const Assessment& assessment, Report& report) {
  for (const PackageLevel& row : assessment.packages) {
    const changeset::Package* package = assessment.evidence.workspace.find(row.name);
    const auto version = package != nullptr ? real_version(*package) : std::nullopt;
    if (version && version->prerelease.empty() && row.measured > Level::kPatch &&
        package->version != row.current && package->version != row.next) {
      report.notes.push_back(fmt::format(
          "{} {} counts as not yet released; if it was published, fetch or push its tag", row.name,
          package->version));
    }
  }
}

/// A job that runs on a new tag would otherwise compare the release with itself, and say nothing.
void note_release_at_head(const Assessment& assessment, Report& report) {
  const Branch& branch = assessment.evidence.branch;
  std::vector<std::string> tags;
  for (const auto& [name, tag] : assessment.baselines) {
    if (tag.commit == branch.head && !branch.is_commit) {
      tags.push_back(tag.name);
    }
  }
  sort_distinct(tags);
  if (!tags.empty()) {
    report.notes.push_back(
        fmt::format("this commit is already released as {}; to judge that, pass --at HEAD",
                    list_in_words(tags)));
  }
}

}  // namespace

Report run(const evidence::Request& request, const policy::Terms& terms) {
  const Assessment assessment = policy::assess_release(request, terms);
  Report report = report_of(assessment);
  list_breaks(assessment, report);
  if (!request.branch.base) {
    note_untagged_versions(assessment, report);
    note_release_at_head(assessment, report);
  }

  std::vector<std::string> unreleased;
  for (const PackageLevel& row : assessment.packages) {
    if (row.exempt == Exemption::kUnreleased) {
      unreleased.push_back(row.name);
    }
  }
  if (!unreleased.empty()) {
    report.notes.push_back(
        fmt::format("never released, and so with nothing to break: {}", list_in_words(unreleased)));
  }
  if (assessment.baselines.empty() && !request.branch.base) {
    report.summary = "no package has a release to be measured from";
    report.fields.set("base", Value());
    if (!unreleased.empty()) {
      report.notes.emplace_back(
          "if there were releases, run `git fetch --tags`, set `release.tags` in semproof.yaml, or "
          "pass --since REF");
    }
  }
  return report;
}

}  // namespace semproof::release
