#include "gates/policy/since_release.h"

#include <fmt/core.h>

#include <algorithm>

#include "gates/config/sections/contracts.h"
#include "gates/evidence/rules.h"
#include "gates/policy/inherited.h"
#include "gates/policy/rules.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::policy {
namespace {

using changeset::Current;
using changeset::LastRelease;
using changeset::Package;
using changeset::Past;
using changeset::real_version;
using changeset::ReleaseHistory;
using changeset::ReleaseTag;
using changeset::Workspace;
using Names = std::set<std::string>;

/// A release from before there was a semproof.yaml is read with `reviewed`. Its schemas would
/// otherwise also be found, and judged as inputs, whatever role the team has since given them.
Evidence gather_since(Branch branch, const Config& reviewed, const evidence::Request& request) {
  if (!branch.old_config.exists()) {
    branch.old_config = reviewed;
  }
  Evidence evidence = gather_evidence(std::move(branch), request);
  // A change to semproof.yaml is for the reviewer of the branch that makes it.
  std::erase_if(evidence.findings,
                [](const Finding& finding) { return finding.rule == &evidence::kConfigChanged; });
  return evidence;
}

/// Puts what `from` says of these packages in place of what `into` says of them.
void adopt(Evidence from, const Names& names, Evidence& into) {
  const auto is_theirs = [&](const Subject& subject) {
    return names.contains(subject.package.value_or(""));
  };
  std::erase_if(into.subjects, is_theirs);
  std::erase_if(from.subjects, [&](const Subject& subject) { return !is_theirs(subject); });
  append(into.subjects, std::move(from.subjects));

  // What belongs to no package may well have been found before.
  std::erase_if(into.findings, [&](const Finding& each) { return names.contains(each.package); });
  const std::vector<std::string> known = mapped(into.findings, fingerprint);
  std::erase_if(from.findings, [&](const Finding& each) {
    return each.package.empty() ? holds(known, fingerprint(each)) : !names.contains(each.package);
  });
  append(into.findings, std::move(from.findings));

  for (const std::string& name : names) {
    into.packages.erase(name);
    into.packages.insert(from.packages.extract(name));
  }
  // A file has one row. That since the release covers the longer span, so it comes first and stays.
  append(from.coverage, std::move(into.coverage));
  std::ranges::stable_sort(from.coverage, {}, &CoverageRow::file);
  const auto repeats = std::ranges::unique(from.coverage, {}, &CoverageRow::file);
  from.coverage.erase(repeats.begin(), repeats.end());
  into.coverage = std::move(from.coverage);

  std::erase_if(from.notes, [&](const std::string& note) { return holds(into.notes, note); });
  append(into.notes, std::move(from.notes));
}

/// Files outside the packages, such as the root's tsconfig.json, have no release of their own. They
/// get their coverage rows with the packages that were released last.
Names with_shared_files(Names names, const Assessment& assessment) {
  const Workspace& workspace = assessment.evidence.workspace;
  const Package* root = workspace.owner(join_path(workspace.folder, "package.json"));
  names.emplace();
  if (root != nullptr && root->is_private && !assessment.baselines.contains(root->name)) {
    names.insert(root->name);
  }
  return names;
}

/// Measures each package of `baselines` from its tag.
void measure_baselines(Assessment& assessment, const evidence::Request& request) {
  Evidence& evidence = assessment.evidence;
  std::map<std::string, Names> by_commit;
  for (const auto& [name, tag] : assessment.baselines) {
    by_commit[tag.commit].insert(name);
  }
  std::map<std::string, Workspace> released;
  for (const auto& [commit, names] : by_commit) {
    const bool is_latest =
        assessment.occasion == Occasion::kRelease && commit == evidence.branch.base;
    Names taken = is_latest ? with_shared_files(names, assessment) : names;
    Evidence since = measure_since(commit, taken, assessment, request);
    for (const std::string& name : names) {
      const ReleaseTag& tag = assessment.baselines.at(name);
      const Package* old = since.old_workspace.find(name);
      const Package* now = since.workspace.find(name);
      if (now != nullptr) {
        since.packages.try_emplace(
            name, PackageChange{*now, old != nullptr ? old->version : now->version});
      }
      if (tag.is_shared && old == nullptr && now != nullptr && !now->version.empty()) {
        since.packages.at(name).exempt = Exemption::kUnreleased;
      }
      // The tag knows the number, even where package.json holds a placeholder.
      const auto change = since.packages.find(name);
      if (!tag.is_shared && change != since.packages.end()) {
        change->second.old_version = tag.version.to_string();
      }
    }
    taken.erase("");
    released.emplace(commit, since.old_workspace);
    adopt(std::move(since), taken, evidence);
  }
  drop_inherited(released, assessment);
}

void report_missing(Past past, const std::vector<std::string>& names, Evidence& evidence) {
  if (names.empty()) {
    return;
  }
  const bool is_unfetched = past == Past::kUnfetched;
  Finding& finding = evidence.findings.emplace_back(
      kReleaseTagMissing, Location{},
      fmt::format("{} the last release of {}",
                  is_unfetched ? "this shallow or tagless clone lacks the tag of" : "no tag marks",
                  list_in_words(names)));
  finding.effect = Effect::kUndecided;
  finding.identity = join(names, " ");
  finding.hint =
      is_unfetched
          ? "run `git fetch --tags` (with --unshallow in a shallow clone), or "
            "set `fetch-depth: 0` in a GitHub checkout"
          : "its changelog or another tag shows that there was one: run `git fetch --tags`, set "
            "`release.tags` in semproof.yaml, or pass --since REF";
}

Finding lowered(const Package& package, const std::string& from) {
  Finding finding(kVersionLowered, package.location,
                  fmt::format("the version of {} goes down from {} to {}", package.name, from,
                              package.version));
  finding.hint = fmt::format("set it back to {}, or to a version above that", from);
  finding.package = package.name;
  finding.identity = package.name;
  return finding;
}

bool is_published(const Package& package, const Workspace& workspace) {
  return !package.is_private && !workspace.settings.ignores(package.name);
}

/// A private package is released if it gets tags, as under `privatePackages.tag`. Old ones are from
/// the time when it was public.
bool is_tagged_on_its_own(const LastRelease& last) { return last.is_recent && !last.tag.is_shared; }

/// Everything that can have a release of its own. Without a package.json, that is the repository.
std::vector<Package> releasable(const Evidence& evidence) {
  const Workspace& workspace = evidence.workspace;
  std::vector<Package> packages = workspace.packages;
  Names others;
  for (const ContractEntry& entry : evidence.branch.config.get<ContractSettings>().entries) {
    others.insert(entry.package);
  }
  if (const Package* root = workspace.owner(join_path(workspace.folder, "package.json"))) {
    others.insert(root->name);
  } else if (packages.empty() || evidence.conventions.delivery == changeset::Delivery::kService) {
    others.insert(file_name(evidence.branch.repository.root()));
  }
  for (const std::string& name : others) {
    if (const Package* known = workspace.find(name); !name.empty() && !workspace.is_member(name)) {
      packages.push_back(known != nullptr ? *known : Package{.name = name});
    }
  }
  return packages;
}

/// The packages that the latest release had, and that are gone now.
void add_removed(const ReleaseTag& latest, ReleaseHistory& history, Assessment& assessment) {
  Evidence& evidence = assessment.evidence;
  const Branch& branch = evidence.branch;
  Workspace released;
  try {
    released = changeset::read_workspace(*commit_tree(branch.repository, latest.commit),
                                         evidence.workspace.folder, branch.config);
  } catch (const InputError& error) {
    evidence.notes.push_back(fmt::format(
        "the workspace of {} cannot be read, so a removed package would go unnoticed: {}",
        latest.name, error.what()));
  }
  for (const Package& package : released.packages) {
    if (evidence.workspace.find(package.name) != nullptr || !is_published(package, released)) {
      continue;
    }
    if (const LastRelease last = history.last(package, Current::kIncluded);
        last.past == Past::kTagged) {
      assessment.baselines.emplace(package.name, last.tag);
    }
  }
}

/// Where a past commit made the package's release, that is the one to be judged, and the one before
/// it is the start. Its tag may be on the commit, or have been put on a later one.
LastRelease start_of(const Package& package, const Branch& branch, ReleaseHistory& history) {
  LastRelease last = history.last(package, Current::kIncluded);
  if (!branch.is_commit || last.past != Past::kTagged) {
    return last;
  }
  const std::optional<ReleaseTag> own = history.current(package);
  const bool is_made_here = last.tag.commit == branch.head || (own && !history.is_ancestor(*own));
  return is_made_here ? history.last(package, Current::kExcluded) : last;
}

void find_baselines(Assessment& assessment, ReleaseHistory& history) {
  Evidence& evidence = assessment.evidence;
  const Branch& branch = evidence.branch;
  std::map<Past, std::vector<std::string>> missing;
  for (const Package& package : releasable(evidence)) {
    const LastRelease last = start_of(package, branch, history);
    const bool is_owed = assessment.is_service() || is_published(package, evidence.workspace);
    if (const std::optional<ReleaseTag> higher = history.overtaking(package)) {
      assessment.findings.push_back(lowered(package, higher->version.to_string()));
    } else if (last.past == Past::kTagged) {
      // Changesets gives a skipped package no version, so nothing that changed in it is shipped.
      const bool is_shelved =
          evidence.workspace.settings.skips(package) && real_version(package) == last.tag.version;
      if (is_owed || (is_tagged_on_its_own(last) && !is_shelved)) {
        assessment.baselines.emplace(package.name, last.tag);
      }
    } else if (is_owed && last.past != Past::kNever) {
      missing[last.past].push_back(package.name);
    } else if (is_owed) {
      evidence.packages[package.name] = {
          .package = package, .old_version = package.version, .exempt = Exemption::kUnreleased};
    }
  }
  for (const auto& [past, names] : missing) {
    report_missing(past, names, evidence);
  }
}

Assessment measure_all_since(const std::string& ref, const evidence::Request& request,
                             const Terms& terms) {
  const Branch branch = Branch::open(request.branch);
  Evidence evidence = gather_since(branch, branch.config, request);
  Waivers waivers(evidence.branch.config, request.today);
  Assessment assessment{Occasion::kRelease, terms, std::move(evidence), std::move(waivers)};
  Evidence& since = assessment.evidence;
  for (const Package& now : since.workspace.packages) {
    const Package* old = since.old_workspace.find(now.name);
    if (old != nullptr && old->version != now.version) {
      since.packages.try_emplace(now.name, PackageChange{now, old->version});
    }
    if (old != nullptr && real_version(now) && real_version(now) < real_version(*old)) {
      assessment.findings.push_back(lowered(now, old->version));
    }
    if (old == nullptr && !now.version.empty() && since.packages.contains(now.name) &&
        is_published(now, since.workspace)) {
      since.packages.at(now.name).exempt = Exemption::kUnreleased;
    }
  }
  for (const auto& [name, change] : since.packages) {
    assessment.baselines.emplace(
        name, ReleaseTag{.name = ref, .commit = since.branch.base, .is_shared = true});
  }
  return assessment;
}

}  // namespace

Evidence measure_since(const std::string& commit, const Names& packages,
                       const Assessment& assessment, evidence::Request request) {
  request.branch.base = commit;
  request.branch.start = StartAt::kBase;
  request.packages = packages;
  const Branch& asking = assessment.evidence.branch;
  return gather_since(Branch::open(asking.repository, request.branch),
                      assessment.occasion == Occasion::kRelease ? asking.config : asking.old_config,
                      request);
}

void measure_new_versions(Assessment& assessment, ReleaseHistory& history,
                          const evidence::Request& request) {
  Evidence& evidence = assessment.evidence;
  std::vector<std::string> unfetched;
  for (const Package& now : evidence.workspace.packages) {
    const Package* old = evidence.old_workspace.find(now.name);
    if (old == nullptr || old->version == now.version || !real_version(now) ||
        !real_version(*old)) {
      continue;
    }
    const bool is_owed = is_published(now, evidence.workspace);
    const Level raised = level_between(*real_version(*old), *real_version(now));
    if (raised == Level::kNone) {
      // A version that was never tagged can be taken back, as when a release is reverted.
      if (is_owed && real_version(now) < real_version(*old) &&
          (!history.has_tags() || history.current(*old) || history.overtaking(now))) {
        assessment.findings.push_back(lowered(now, old->version));
      }
      continue;
    }
    const LastRelease last = history.last(now, Current::kExcluded);
    const auto breaks_it = [&](const Finding& each) {
      return each.breaking && each.package == now.name;
    };
    // If the base's version went out without a tag, the branch's own break counts against that one.
    const bool may_skip_a_release = !history.current(*old) && any_of(evidence.findings, breaks_it);
    if (last.past == Past::kTagged && !may_skip_a_release &&
        (is_owed || is_tagged_on_its_own(last))) {
      assessment.baselines.emplace(now.name, last.tag);
      if (!any_of(evidence.findings, [&](const Finding& each) {
            return each.package == now.name && each.level > Level::kPatch;
          })) {
        assessment.only_versioned.insert(now.name);
      }
    } else if (last.past == Past::kUnfetched && is_owed && raised != Level::kMajor) {
      unfetched.push_back(now.name);
    } else if (last.past == Past::kUntagged && is_owed) {
      evidence.notes.push_back(
          fmt::format("no tag marks the last release of {}, so its new version is held only to "
                      "this branch's changes",
                      now.name));
    }
  }
  measure_baselines(assessment, request);
  report_missing(Past::kUnfetched, unfetched, evidence);
}

Assessment measure_release(const evidence::Request& request, const Terms& terms) {
  evidence::Request own = request;
  own.branch.start = StartAt::kBase;
  if (request.branch.base) {
    return measure_all_since(*request.branch.base, own, terms);
  }
  own.branch.base = request.branch.head.value_or("HEAD");
  Evidence evidence{Branch::open(own.branch)};
  const Config& config = evidence.branch.config;
  evidence.conventions = config.get<changeset::Conventions>();
  evidence.workspace = changeset::read_workspace(
      *evidence.branch.after, changeset::project_folder(evidence.branch.repository.root(), config),
      config);
  evidence.old_workspace = evidence.workspace;
  Waivers waivers(config, request.today);
  Assessment assessment{Occasion::kRelease, terms, std::move(evidence), std::move(waivers)};

  Branch& branch = assessment.evidence.branch;
  ReleaseHistory history(branch, assessment.evidence.workspace, branch.config);
  find_baselines(assessment, history);
  if (!assessment.baselines.empty()) {
    const ReleaseTag latest = history.latest_of(
        mapped(assessment.baselines, [](const auto& entry) { return entry.second; }));
    add_removed(latest, history, assessment);
    branch.base_ref = latest.name;
    branch.base = latest.commit;
  }
  measure_baselines(assessment, request);
  return assessment;
}

}  // namespace semproof::policy
