#include "gates/policy/levels.h"

#include <fmt/core.h>

#include "gates/config/sections/release.h"
#include "gates/policy/declared.h"
#include "gates/policy/rules.h"
#include "validator/base/sequence.h"

namespace semproof::policy {
namespace {

using changeset::Changeset;
using changeset::Presence;

Finding describe_removal(const PackageChange& change, const Assessment& assessment) {
  const std::string& name = change.package.name;
  const RetiredPackage* entry =
      assessment.evidence.branch.config.get<ReleaseSettings>().retirement_of(name);
  const bool is_retired = assessment.exemption_of(name) == Exemption::kRetired;
  Finding finding(kPackageRemoved, change.package.location, name + " had contracts, and is gone");
  if (is_retired) {
    finding = Finding(
        kPackageRetired, entry->location,
        fmt::format("{} is retired{}: {}", name,
                    entry->successor.empty() ? "" : " for " + entry->successor, entry->reason));
  } else if (entry != nullptr) {
    finding.hint =
        fmt::format("its successor {} is no package of this workspace", entry->successor);
  } else {
    finding.hint = fmt::format(
        "if that is meant, say so in semproof.yaml:\n"
        "release: {{retired: [{{name: \"{}\", reason: WHY, successor: NEW-NAME}}]}}",
        name);
  }
  finding.package = name;
  finding.identity = fmt::format("{} {}", name, to_string(change.measured));
  return finding;
}

/// Nobody installs a private service, so its `engines` and its `main` are no promise to a client.
bool is_about_private_manifest(const Finding& finding, const Evidence& evidence) {
  const auto is_private = [&](const changeset::Workspace& workspace) {
    const changeset::Package* package = workspace.find(finding.package);
    return package != nullptr && package->is_private;
  };
  const auto is_its_manifest = [&](const Subject& subject) {
    return subject.name == finding.subject && subject.kind == "manifest";
  };
  return is_private(evidence.old_workspace) && is_private(evidence.workspace) &&
         any_of(evidence.subjects, is_its_manifest);
}

/// A service has no number to warn its clients with, so a break is an error in itself.
void hold_service(Assessment& assessment) {
  Evidence& evidence = assessment.evidence;
  for (const auto& [name, change] : evidence.packages) {
    const Exemption exempt = assessment.exemption_of(name);
    assessment.packages.push_back(
        {.name = name,
         .measured = change.measured,
         .exempt = exempt,
         .undecided = exempt == Exemption::kNone && change.ceiling == Level::kMajor,
         .uncovered = change.uncovered});
    if (exempt == Exemption::kRetired) {
      assessment.findings.push_back(describe_removal(change, assessment));
    }
  }
  bool fails = false;
  for (Finding& finding : evidence.findings) {
    if (finding.effect && finding.effect != Effect::kUndecided && finding.level == Level::kMajor &&
        finding.waiver.empty() && assessment.exemption_of(finding.package) == Exemption::kNone &&
        !is_about_private_manifest(finding, evidence)) {
      finding.severity = Severity::kError;
      fails = true;
    }
  }
  if (fails) {
    evidence.notes.emplace_back(
        "a service may not break its clients: keep the old behaviour, or list the finding's "
        "fingerprint (see --verbose) with a reason under `waivers` in semproof.yaml");
  }
}

class LevelCheck {
 public:
  explicit LevelCheck(Assessment& assessment)
      : assessment_(assessment),
        terms_(assessment.terms),
        evidence_(assessment.evidence),
        changesets_(assessment.changesets.changesets),
        is_release_(assessment.occasion == Occasion::kRelease),
        declared_(assessment),
        touched_(is_release_ ? std::vector<std::string>() : otherwise_changed_packages(evidence_)) {
  }

  void run() {
    std::map<std::string, PackageChange> changes = evidence_.packages;
    for (const changeset::Package& package : evidence_.workspace.packages) {
      if (declared_.releases(package.name) || holds(touched_, package.name)) {
        changes.try_emplace(package.name, PackageChange{package, package.version});
      }
    }
    for (const auto& [name, change] : changes) {
      hold(change, assessment_.packages.emplace_back(declared_.of(change)));
    }
    std::vector<Finding>& findings = assessment_.findings;
    if (evidence_.conventions.presence == Presence::kAlways && changesets_.empty() &&
        !is_excused() && !evidence_.branch.changes.empty() &&
        !any_of(findings, [](const Finding& f) { return f.rule == &kChangesetMissing; })) {
      findings.emplace_back(kChangesetMissing, Location{}, "this branch adds no changeset").hint =
          "run `semproof changeset write`, or pass --skip-changeset";
    }
  }

 private:
  /// An empty changeset is how Changesets says that a branch needs no release.
  [[nodiscard]] bool is_excused() const {
    return terms_.skip_changeset || terms_.declared || assessment_.changesets.releases ||
           any_of(changesets_, [](const Changeset& each) { return each.bumps.empty(); });
  }

  /// The highest entry that names the package, and its changeset; nullptr twice if there is none.
  [[nodiscard]] std::pair<const Changeset*, const changeset::Bump*> entry_of(
      const std::string& name) const {
    std::pair<const Changeset*, const changeset::Bump*> highest{};
    for (const Changeset& changeset : changesets_) {
      const changeset::Bump* bump = changeset.find(name);
      if (bump != nullptr && (highest.second == nullptr || bump->level >= highest.second->level)) {
        highest = {&changeset, bump};
      }
    }
    return highest;
  }

  Finding& report(const Rule& rule, const PackageChange& change, std::string message) {
    const std::string& name = change.package.name;
    const auto [changeset, bump] = entry_of(name);
    Finding& finding = assessment_.findings.emplace_back(
        rule, bump != nullptr ? Location{changeset->file, bump->position} : change.package.location,
        std::move(message));
    finding.package = name;
    finding.identity = fmt::format("{} {}", name, to_string(change.measured));
    return finding;
  }

  [[nodiscard]] std::string remedy(const PackageChange& change, const PackageLevel& row,
                                   Level due) const {
    if (row.source == Declarer::kOption) {
      return fmt::format("pass --declared {}", to_string(due));
    }
    const std::string entry = fmt::format("\"{}\": {}", row.name, to_string(due));
    if (!is_release_ && row.source == Declarer::kChangeset &&
        entry_of(row.name).second != nullptr) {
      return "write instead: " + entry;
    }
    const bool by_api = row.source == Declarer::kApiVersion || change.old_version.empty();
    const std::string version = bumped(by_api ? row.current : change.old_version, due);
    if (!evidence_.workspace.uses_changesets) {
      const bool has_placeholder = !change.package.version.empty() && !real_version(change.package);
      return row.current.empty() || has_placeholder
                 ? fmt::format("pass --declared {}, or add a changeset with: {}", to_string(due),
                               entry)
                 : fmt::format("set the version to {}, or add a changeset with: {}", version,
                               entry);
    }
    if (row.source == Declarer::kVersion && assessment_.baselines.contains(row.name)) {
      return fmt::format("it must be {}: add a changeset with {} before `changeset version` runs",
                         version, entry);
    }
    return fmt::format("{}add a changeset with: {}",
                       is_release_ ? "" : "run `semproof changeset write`, or ", entry);
  }

  [[nodiscard]] std::string need_of(const PackageChange& change) const {
    const std::string& name = change.package.name;
    const auto baseline = assessment_.baselines.find(name);
    return fmt::format(
        "{} needs a {} release{}", name, to_string(change.measured),
        baseline == assessment_.baselines.end() ? "" : " after " + baseline->second.name);
  }

  /// Changesets also raises the version of a private package that only depends on a released one.
  [[nodiscard]] bool declares_itself(const PackageLevel& row) const {
    switch (row.source) {
      case Declarer::kNothing:
        return false;
      case Declarer::kChangeset:
        return entry_of(row.name).second != nullptr;
      case Declarer::kVersion:
        return !evidence_.workspace.uses_changesets || assessment_.baselines.contains(row.name);
      default:
        return true;
    }
  }

  /// A private package need declare nothing, but what it declares must be true.
  [[nodiscard]] bool is_held(const PackageChange& change, const PackageLevel& row) const {
    return row.exempt == Exemption::kNone ||
           (row.exempt == Exemption::kPrivate && !change.removed && declares_itself(row));
  }

  void note_exempt(const PackageChange& change, const PackageLevel& row) {
    if (row.exempt == Exemption::kRetired) {
      assessment_.findings.push_back(describe_removal(change, assessment_));
    } else if (change.measured > row.declared &&
               (!is_release_ || row.exempt != Exemption::kUnreleased)) {
      Finding& finding =
          report(kReleaseExempt, change,
                 fmt::format("{}, but it is {}", need_of(change), to_string(row.exempt)));
      if (row.exempt == Exemption::kPrivate) {
        finding.hint =
            "to demand a level, give the contract a `package` of its own in semproof.yaml; "
            "to forbid breaks, set `preset: service`";
      } else if (row.exempt == Exemption::kUnreleased) {
        finding.hint = "other packages have release tags, and it has neither one nor a changelog";
      }
    }
  }

  void report_missing(const PackageChange& change, const PackageLevel& row) {
    std::string_view lack = "no changeset of this branch names it";
    if (is_release_) {
      lack = evidence_.workspace.uses_changesets ? "no pending changeset names it"
                                                 : "it has no new version";
    }
    Finding& finding =
        report(kChangesetMissing, change, fmt::format("{}, and {}", need_of(change), lack));
    finding.hint = remedy(change, row, change.measured);
    // A reworded description can wait for the package's next release, and harms nobody meanwhile.
    if (is_release_ && change.measured == Level::kPatch) {
      finding.severity = Severity::kWarning;
    }
  }

  /// All of a new package is an addition, and no earlier release could be mistaken for it.
  [[nodiscard]] bool is_new(const PackageChange& change) const {
    return !change.package.version.empty() && !change.breaking &&
           evidence_.old_workspace.find(change.package.name) == nullptr;
  }

  void hold(const PackageChange& change, PackageLevel& row) {
    if (!is_held(change, row)) {
      note_exempt(change, row);
      return;
    }
    const Level announced = declared_.announced(row);
    const bool is_silent = row.source == Declarer::kNothing;
    row.undecided = change.ceiling > announced;
    if (change.removed) {
      assessment_.findings.push_back(describe_removal(change, assessment_));
    } else if (is_silent && change.measured > Level::kNone) {
      report_missing(change, row);
    } else if (is_silent && holds(touched_, row.name) && !is_excused()) {
      report(kChangesetMissing, change,
             row.name + " changed, and no changeset of this branch names it")
          .hint = remedy(change, row, Level::kPatch);
    } else if (announced < change.measured && (announced == Level::kNone || !is_new(change))) {
      report(kLevelUnderstated, change,
             fmt::format("{}, but the {} says {}", need_of(change),
                         row.source == Declarer::kOption ? "option" : to_string(row.source),
                         to_string(row.declared)))
          .hint = remedy(change, row, change.measured);
    } else if (is_overstated(change, row)) {
      report(kLevelOverstated, change,
             fmt::format("{} is declared {}, and its contracts call for {}", row.name,
                         to_string(row.declared), to_string(change.measured)))
          .severity =
          evidence_.conventions.refuses_overstating ? Severity::kError : Severity::kNote;
    }
    if (is_refused_major(row)) {
      report(kMajorRefused, change, "the policy allows no major release of " + row.name);
    }
  }

  /// On a branch, a changeset's own `major` is refused where the changeset is read.
  [[nodiscard]] bool is_refused_major(const PackageLevel& row) const {
    const bool is_decided_here =
        is_release_ ? !evidence_.workspace.settings.pre
                    : row.source != Declarer::kChangeset && !assessment_.changesets.releases;
    return row.declared == Level::kMajor && is_decided_here &&
           evidence_.conventions.refuses_major && !terms_.allow_major;
  }

  /// A level that only comes from a package's group is nobody's statement about that package.
  [[nodiscard]] bool is_own(const PackageLevel& row) const {
    const changeset::Bump* bump = entry_of(row.name).second;
    return row.source != Declarer::kChangeset || (bump != nullptr && bump->level == row.declared);
  }

  [[nodiscard]] bool is_overstated(const PackageChange& change, const PackageLevel& row) const {
    return is_own(row) && !change.is_lower_bound && !assessment_.changesets.releases &&
           evidence_.packages.contains(row.name) &&
           row.declared > std::max({change.measured, change.ceiling, Level::kPatch});
  }

  Assessment& assessment_;
  const Terms& terms_;
  const Evidence& evidence_;
  const std::vector<Changeset>& changesets_;
  bool is_release_;
  DeclaredLevels declared_;
  std::vector<std::string> touched_;
};

}  // namespace

std::vector<std::string> otherwise_changed_packages(const Evidence& evidence) {
  std::vector<std::string> names;
  if (evidence.conventions.presence != Presence::kPackages) {
    return names;
  }
  for (const std::string& path : evidence.branch.changed_paths()) {
    const changeset::Package* owner = evidence.workspace.changed_by(path);
    if (owner != nullptr && !owner->is_private &&
        !evidence.workspace.settings.ignores(owner->name) && !evidence.workspace.is_pending(path)) {
      names.push_back(owner->name);
    }
  }
  sort_distinct(names);
  return names;
}

void hold_levels(Assessment& assessment) {
  if (assessment.is_service()) {
    hold_service(assessment);
  } else {
    LevelCheck(assessment).run();
  }
}

}  // namespace semproof::policy
