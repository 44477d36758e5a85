#include "gates/policy/declared.h"

#include <algorithm>
#include <tuple>

#include "gates/packages/changeset_faults.h"

namespace semproof::policy {
namespace {

using changeset::Version;

/// None unless both are versions, and it goes up.
Level level_of_step(const std::string& before, const std::string& after) {
  const std::optional<Version> from = Version::parse_loosely(before);
  const std::optional<Version> to = Version::parse_loosely(after);
  return from && to ? level_between(*from, *to) : Level::kNone;
}

/// Each API answers for itself: the one whose version falls short, else the one that changed most.
const ApiVersions& deciding_api(const std::vector<ApiVersions>& apis) {
  return *std::ranges::max_element(apis, {}, [](const ApiVersions& api) {
    const Level declared = level_of_step(api.before, api.after);
    return std::tuple(declared < api.measured, api.measured, declared);
  });
}

/// Takes a step between two versions for the declaration, if it says more than the row does.
void consider(const std::string& before, const std::string& after, Declarer source,
              PackageLevel& row) {
  const std::optional<Version> from = Version::parse_loosely(before);
  const std::optional<Version> to = Version::parse_loosely(after);
  if (from && to && (level_between(*from, *to) > row.declared || row.current.empty())) {
    row.declared = std::max(row.declared, level_between(*from, *to));
    row.source = *from == *to ? row.source : source;
    row.current = before;
    row.next = after;
  }
}

}  // namespace

std::string bumped(const std::string& version, Level level) {
  const std::optional<Version> parsed = Version::parse_loosely(version);
  return parsed && level != Level::kNone ? parsed->bumped(level).to_string() : version;
}

std::map<std::string, changeset::Release> pending_releases(const Evidence& evidence) {
  const changeset::Workspace& workspace = evidence.workspace;
  std::vector<changeset::Package> versioned = workspace.packages;
  std::erase_if(versioned, [](const auto& package) { return !Version::parse(package.version); });
  // What is wrong with the changesets of other branches is not for this one to answer.
  std::vector<Finding> not_ours;
  return plan_releases(versioned, workspace.settings,
                       read_pending(*evidence.branch.after, workspace, not_ours));
}

DeclaredLevels::DeclaredLevels(const Assessment& assessment)
    : assessment_(assessment),
      by_changeset_(declared_levels(assessment.evidence.workspace.packages,
                                    assessment.evidence.workspace.settings,
                                    assessment.changesets.changesets)),
      plan_(pending_releases(assessment.evidence)) {}

bool DeclaredLevels::releases(const std::string& package) const {
  return by_changeset_.contains(package) ||
         (assessment_.occasion == Occasion::kRelease && plan_.contains(package));
}

PackageLevel DeclaredLevels::of(const PackageChange& change) const {
  const Terms& terms = assessment_.terms;
  const std::string& name = change.package.name;
  const std::string& version = change.package.version;
  PackageLevel row{name, change.measured, Level::kNone, version, version};
  row.uncovered = change.uncovered;
  // A version branch needs no changeset anyway, so the option takes nothing off what it ships.
  const bool is_skipped = terms.skip_changeset && !assessment_.baselines.contains(name) &&
                          !terms.declared && !by_changeset_.contains(name);
  row.exempt = is_skipped ? Exemption::kSkipped : change.exempt;
  if (terms.declared) {
    row.declared = *terms.declared;
    row.current = assessment_.baselines.contains(name) ? change.old_version : version;
    row.next = bumped(row.current, row.declared);
    row.source = Declarer::kOption;
    return row;
  }
  const auto planned = plan_.find(name);
  if (planned != plan_.end()) {
    row.next = planned->second.next;
  }
  if (assessment_.occasion == Occasion::kRelease && planned != plan_.end()) {
    // Users see the number and not its causes, so a bump that is only inherited counts too.
    consider(change.old_version, planned->second.next, Declarer::kChangeset, row);
    return row;
  }
  // A package that has no version is in no plan, and its changesets still declare.
  if (const auto level = by_changeset_.find(name);
      level != by_changeset_.end() && !assessment_.only_versioned.contains(name)) {
    row.declared = level->second;
    row.source = Declarer::kChangeset;
  }
  consider(change.old_version, version, Declarer::kVersion, row);
  const bool keeps_version = change.old_version == version || version.empty();
  if (!assessment_.evidence.workspace.uses_changesets && keeps_version && !change.apis.empty()) {
    const ApiVersions& api = deciding_api(change.apis);
    consider(api.before, api.after, Declarer::kApiVersion, row);
  }
  return row;
}

Level DeclaredLevels::announced(const PackageLevel& row) const {
  const std::optional<Version> current = Version::parse(row.current);
  const bool is_on_the_way = assessment_.evidence.workspace.settings.pre && current &&
                             !current->prerelease.empty() && row.declared != Level::kNone;
  return is_on_the_way
             ? std::max(row.declared, level_between(*current, current->bumped(Level::kPatch)))
             : row.declared;
}

}  // namespace semproof::policy
