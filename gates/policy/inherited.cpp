// Say that `react` was last released a year ago, and shows the types of `core`, which has had ten
// minor releases since. From its tag, `react` seems to have changed in all the ways that `core`
// has. But its users got those changes with `core`, and no release of `react` can announce them.
//
// So a sibling's addition is always the sibling's. Its break is too, unless the package makes its
// users cross a major of the sibling, or only the package's contracts show that break.

#include "gates/policy/inherited.h"

#include <fmt/core.h>

#include "gates/policy/declared.h"
#include "gates/workspace/files.h"
#include "ledgers/changeset/range.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::policy {
namespace {

using changeset::Dependency;
using changeset::Package;
using changeset::Range;
using changeset::Version;
using changeset::Workspace;
using Plan = std::map<std::string, changeset::Release>;

/// A member of the workspace that users install along with the package.
struct Sibling {
  const Package* package;
  bool forces_major;  ///< Whether the package's next release takes its users across a major of it.
};

bool forces_major(const Dependency& dependency, const std::string& old_version,
                  const std::string& next_version) {
  const std::optional<Version> from = Version::parse(old_version);
  const std::optional<Version> to = Version::parse(next_version);
  if (!from || !to) {
    return true;
  }
  std::string_view written = dependency.range;
  consume(written, "workspace:");
  // `workspace:*` is published as one exact version.
  const bool is_filled_in = written.size() != dependency.range.size() && written.size() <= 1;
  const std::optional<Range> range = is_filled_in ? std::nullopt : Range::parse(written);
  const bool leaves_the_choice = range && range->allows(*from) && range->allows(*to);
  return !leaves_the_choice &&
         level_between(*from, *to) >= (from->major == 0 ? Level::kMinor : Level::kMajor);
}

/// The findings of one package.
class Inheritance {
 public:
  Inheritance(const Package& package, const Workspace& released, const Plan& plan,
              const Assessment& assessment)
      : package_(package), assessment_(assessment), evidence_(assessment.evidence) {
    add_siblings_of(package, released, plan);
    is_untouched_ = !any_of(evidence_.coverage, [&](const CoverageRow& row) {
      const bool is_compared_manifest =
          row.file == package.location.file && row.status == CoverageStatus::kMeasured;
      return row.package == package.name && row.status != CoverageStatus::kIrrelevant &&
             !is_compared_manifest;
    });
  }

  [[nodiscard]] bool explains(const Finding& finding) const {
    return finding.package == package_.name && finding.effect &&
           explains_at(finding.location.file, finding) &&
           all_of(finding.places,
                  [&](const Place& place) { return explains_at(place.location.file, finding); });
  }

 private:
  void add_siblings_of(const Package& package, const Workspace& released, const Plan& plan) {
    const Workspace& workspace = evidence_.workspace;
    for (const Dependency& dependency : package.dependencies) {
      const Package* now = workspace.find(dependency.name);
      const Package* old = released.find(dependency.name);
      // A private sibling, or one for development, can reach users only as a part of the package.
      if (dependency.kind == changeset::DependencyKind::kDevelopment || old == nullptr ||
          !workspace.is_member(dependency.name) || now->is_private ||
          any_of(siblings_, [&](const Sibling& known) { return known.package == now; })) {
        continue;
      }
      const auto planned = plan.find(now->name);
      const bool is_forced = forces_major(
          dependency, old->version, planned != plan.end() ? planned->second.next : now->version);
      siblings_.push_back({now, is_forced});
      if (!is_forced) {
        add_siblings_of(*now, released, plan);
      }
    }
  }

  [[nodiscard]] bool explains_at(const std::string& file, const Finding& finding) const {
    const bool may_break = finding.breaking || (finding.effect == Effect::kUndecided &&
                                                finding.severity != Severity::kNote);
    if (is_within(file, package_.folder)) {
      // `useMachine` accepts more, because the type that it imports does.
      return !may_break && is_untouched_ && !siblings_.empty() && file != package_.location.file;
    }
    return any_of(siblings_, [&](const Sibling& sibling) {
      return is_within(file, sibling.package->folder) &&
             (!may_break ||
              (!sibling.forces_major && answers_for(*sibling.package, file, finding)));
    });
  }

  /// Whether the change to the file is no part of this release, or is held against the sibling.
  [[nodiscard]] bool answers_for(const Package& sibling, const std::string& file,
                                 const Finding& finding) const {
    if (assessment_.occasion == Occasion::kRelease &&
        !assessment_.baselines.contains(sibling.name)) {
      return false;
    }
    const bool is_pending =
        any_of(evidence_.coverage, [&](const CoverageRow& row) { return row.file == file; });
    return !is_pending || any_of(evidence_.subjects, [&](const Subject& subject) {
      const bool is_its_api = subject.kind == "typescript" && finding.rule->id.starts_with("ts-");
      return subject.package == sibling.name && (subject.file == file || is_its_api);
    });
  }

  const Package& package_;
  const Assessment& assessment_;
  const Evidence& evidence_;
  std::vector<Sibling> siblings_;
  bool is_untouched_ = false;  ///< Whether none of its own files changed, but for package.json.
};

/// Gives each subject of the package the change that its remaining findings show.
void total_subjects(const std::string& package, Evidence& evidence) {
  std::map<std::string, Change> changes;
  for (const Finding& finding : evidence.findings) {
    if (finding.package == package) {
      changes[finding.subject].absorb(change_of({&finding, 1}));
      for (const Place& place : finding.places) {
        changes[place.subject].absorb(change_of({&finding, 1}));
      }
    }
  }
  for (Subject& subject : evidence.subjects) {
    if (subject.package == package && subject.change) {
      subject.change = changes[subject.name];
    }
  }
}

}  // namespace

void drop_inherited(const std::map<std::string, Workspace>& released, Assessment& assessment) {
  Evidence& evidence = assessment.evidence;
  const Plan plan = released.empty() ? Plan() : pending_releases(evidence);
  std::vector<std::string> heirs;
  for (const auto& [name, tag] : assessment.baselines) {
    const Package* package = evidence.workspace.find(name);
    if (package == nullptr) {
      continue;
    }
    const Inheritance inheritance(*package, released.at(tag.commit), plan, assessment);
    if (std::erase_if(evidence.findings,
                      [&](const Finding& each) { return inheritance.explains(each); }) > 0) {
      total_subjects(name, evidence);
      heirs.push_back(name);
    }
  }
  if (!heirs.empty()) {
    evidence.notes.push_back(
        fmt::format("what changed in {} only through a sibling counts for that sibling alone",
                    list_in_words(heirs)));
  }
}

}  // namespace semproof::policy
