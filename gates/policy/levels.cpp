#include "gates/policy/levels.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include "gates/packages/changeset_faults.h"
#include "gates/packages/rules.h"
#include "gates/policy/rules.h"
#include "ledgers/changeset/version.h"
#include "validator/base/sequence.h"

namespace semproof::policy {
namespace {

using changeset::Changeset;
using changeset::Presence;
using changeset::Version;

std::string bumped(const std::string& version, Level level) {
  const std::optional<Version> parsed = Version::parse_loosely(version);
  return parsed && level != Level::kNone ? parsed->bumped(level).to_string() : version;
}

/// Each API answers for itself: the one whose version falls short, else the one that changed most.
const ApiVersions& deciding_api(const std::vector<ApiVersions>& apis) {
  const auto rank = [](const ApiVersions& api) {
    const std::optional<Version> from = Version::parse_loosely(api.before);
    const std::optional<Version> to = Version::parse_loosely(api.after);
    const Level declared = from && to ? level_between(*from, *to) : Level::kNone;
    return std::tuple(declared < api.measured, api.measured, declared);
  };
  return *std::ranges::max_element(apis, {}, rank);
}

class LevelCheck {
 public:
  LevelCheck(const Terms& terms, const Evidence& evidence, const BranchChangesets& branch,
             std::vector<Finding>& findings)
      : terms_(terms),
        evidence_(evidence),
        workspace_(evidence.workspace),
        branch_(branch),
        findings_(findings),
        by_changeset_(
            declared_levels(workspace_.packages, workspace_.settings, branch.changesets)) {
    std::vector<Finding> not_ours;
    std::vector<Changeset> pending = read_pending(*evidence.branch.after, workspace_, not_ours);
    std::vector<changeset::Package> versioned = workspace_.packages;
    std::erase_if(versioned, [](const auto& package) { return !Version::parse(package.version); });
    plan_ = plan_releases(versioned, workspace_.settings, pending);
  }

  std::vector<PackageLevel> run() {
    std::map<std::string, PackageChange> changes = evidence_.packages;
    const std::vector<std::string> touched = otherwise_changed_packages(evidence_);
    for (const changeset::Package& package : workspace_.packages) {
      if (by_changeset_.contains(package.name) || holds(touched, package.name)) {
        changes.try_emplace(package.name, PackageChange{package, package.version});
      }
    }
    std::vector<PackageLevel> standings;
    for (const auto& [name, change] : changes) {
      standings.push_back(standing_of(change));
      hold(change, standings.back(), holds(touched, name));
    }
    if (evidence_.conventions.presence == Presence::kAlways && branch_.changesets.empty() &&
        !is_excused() && !evidence_.branch.changes.empty() &&
        !any_of(findings_, [](const Finding& f) { return f.rule == &kChangesetMissing; })) {
      findings_.emplace_back(kChangesetMissing, Location{}, "this branch adds no changeset").hint =
          "run `semproof changeset write`, or pass --skip-changeset";
    }
    return standings;
  }

 private:
  [[nodiscard]] bool is_excused() const {
    // An empty changeset is how Changesets says that a branch needs no release.
    return terms_.skip_changeset || terms_.declared || branch_.releases ||
           any_of(branch_.changesets, [](const Changeset& each) { return each.bumps.empty(); });
  }

  [[nodiscard]] PackageLevel standing_of(const PackageChange& change) const {
    const std::string& name = change.package.name;
    PackageLevel standing{name, change.measured, Level::kNone, change.package.version,
                          change.package.version};
    standing.uncovered = change.uncovered;
    const bool is_skipped =
        terms_.skip_changeset && !terms_.declared && !by_changeset_.contains(name);
    standing.exempt = is_skipped ? "skipped" : change.exempt;
    if (terms_.declared) {
      standing.declared = *terms_.declared;
      standing.next = bumped(standing.current, standing.declared);
      standing.source = "--declared";
      return standing;
    }
    if (const auto level = by_changeset_.find(name); level != by_changeset_.end()) {
      standing.declared = level->second;
      standing.source = "changeset";
    }
    standing.next = plan_.contains(name) ? plan_.at(name).next : standing.next;
    const auto consider = [&](const std::string& old, const std::string& now, const char* source) {
      const std::optional<Version> from = Version::parse_loosely(old);
      const std::optional<Version> to = Version::parse_loosely(now);
      if (from && to &&
          (level_between(*from, *to) > standing.declared || standing.current.empty())) {
        standing.declared = std::max(standing.declared, level_between(*from, *to));
        standing.source = *from == *to ? standing.source : source;
        standing.current = old;
        standing.next = now;
      }
    };
    consider(change.old_version, change.package.version, "version");
    if (!workspace_.uses_changesets && change.old_version == change.package.version &&
        !change.apis.empty()) {
      const ApiVersions& api = deciding_api(change.apis);
      consider(api.before, api.after, "info.version");
    }
    return standing;
  }

  [[nodiscard]] Location declaration_of(const PackageChange& change) const {
    Location where = change.package.location;
    Level highest = Level::kNone;
    for (const Changeset& changeset : branch_.changesets) {
      if (const changeset::Bump* bump = changeset.find(change.package.name);
          bump && bump->level >= highest) {
        highest = bump->level;
        where = {changeset.file, bump->position};
      }
    }
    return where;
  }

  [[nodiscard]] std::string remedy(const PackageLevel& standing, Level due,
                                   const std::string& released) const {
    if (standing.source == "--declared") {
      return fmt::format("pass --declared {}", to_string(due));
    }
    const std::string entry = fmt::format("\"{}\": {}", standing.name, to_string(due));
    if (standing.source == "changeset") {
      return "write instead: " + entry;
    }
    if (workspace_.uses_changesets) {
      return "run `semproof changeset write`, or add a changeset with: " + entry;
    }
    return standing.current.empty()
               ? fmt::format("pass --declared {}, or add a changeset with: {}", to_string(due),
                             entry)
               : fmt::format(
                     "set the version to {}, or add a changeset with: {}",
                     bumped(standing.source == "info.version" || released.empty() ? standing.current
                                                                                  : released,
                            due),
                     entry);
  }

  void hold(const PackageChange& change, PackageLevel& standing, bool is_touched) {
    const auto report = [&](const Rule& rule, std::string message) -> Finding& {
      Finding& finding = findings_.emplace_back(rule, declaration_of(change), std::move(message));
      finding.package = standing.name;
      finding.identity = fmt::format("{} {}", standing.name, to_string(change.measured));
      return finding;
    };
    const std::string needs =
        fmt::format("{} needs a {} release", standing.name, to_string(change.measured));
    // A private package need declare nothing, but what it declares must be true.
    const bool declares =
        standing.exempt == "private" && !change.removed && !standing.source.empty() &&
        (standing.source != "changeset" || any_of(branch_.changesets, [&](const Changeset& each) {
           return each.find(standing.name) != nullptr;
         }));
    if (!standing.exempt.empty() && !declares) {
      if (change.measured > standing.declared) {
        report(kReleaseExempt, fmt::format("{}, but it is {}", needs, standing.exempt)).hint =
            standing.exempt == "private"
                ? "to demand a level, give the contract a `package` of its own in semproof.yaml"
                : "";
      }
      return;
    }
    standing.undecided = change.ceiling > standing.declared;
    if (change.removed) {
      report(kPackageRemoved, standing.name + " had contracts, and is gone");
    } else if (standing.source.empty() && change.measured > Level::kNone) {
      report(kChangesetMissing, needs + ", and no changeset of this branch names it").hint =
          remedy(standing, change.measured, change.old_version);
    } else if (standing.source.empty() && is_touched && !is_excused()) {
      report(kChangesetMissing,
             standing.name + " changed, and no changeset of this branch names it")
          .hint = remedy(standing, Level::kPatch, change.old_version);
    } else if (standing.declared < change.measured) {
      report(kLevelUnderstated,
             fmt::format("{}, but the {} says {}", needs,
                         standing.source == "--declared" ? "option" : standing.source,
                         to_string(standing.declared)))
          .hint = remedy(standing, change.measured, change.old_version);
    } else if (is_overstated(change, standing)) {
      report(kLevelOverstated,
             fmt::format("{} is declared {}, and its contracts call for {}", standing.name,
                         to_string(standing.declared), to_string(change.measured)))
          .severity =
          evidence_.conventions.refuses_overstating ? Severity::kError : Severity::kNote;
    }
    if (standing.declared == Level::kMajor && standing.source != "changeset" && !branch_.releases &&
        evidence_.conventions.refuses_major && !terms_.allow_major) {
      report(kMajorRefused, "the policy allows no major release of " + standing.name);
    }
  }

  /// A level that only comes from a package's group is nobody's statement about that package.
  [[nodiscard]] bool is_own(const PackageLevel& standing) const {
    return standing.source != "changeset" || any_of(branch_.changesets, [&](const Changeset& each) {
             const changeset::Bump* bump = each.find(standing.name);
             return bump != nullptr && bump->level == standing.declared;
           });
  }

  [[nodiscard]] bool is_overstated(const PackageChange& change,
                                   const PackageLevel& standing) const {
    return is_own(standing) && !branch_.releases && !change.is_lower_bound &&
           evidence_.packages.contains(standing.name) &&
           standing.declared > std::max({change.measured, change.ceiling, Level::kPatch});
  }

  const Terms& terms_;
  const Evidence& evidence_;
  const changeset::Workspace& workspace_;
  const BranchChangesets& branch_;
  std::vector<Finding>& findings_;
  std::map<std::string, Level> by_changeset_;
  std::map<std::string, changeset::Release> plan_;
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

std::vector<PackageLevel> hold_levels(const Terms& terms, const Evidence& evidence,
                                      const BranchChangesets& branch,
                                      std::vector<Finding>& findings) {
  return LevelCheck(terms, evidence, branch, findings).run();
}

}  // namespace semproof::policy
