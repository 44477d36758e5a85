#include "gates/policy/assessment.h"

#include <fmt/core.h>

#include <array>

#include "gates/config/sections/release.h"
#include "gates/contracts/seed/files.h"
#include "gates/packages/changeset_faults.h"
#include "gates/packages/rules.h"
#include "gates/policy/directions.h"
#include "gates/policy/leniency.h"
#include "gates/policy/levels.h"
#include "gates/policy/overrides.h"
#include "gates/policy/since_release.h"
#include "gates/policy/unreleased.h"
#include "gates/policy/waiver_life.h"
#include "gates/policy/weighing.h"
#include "validator/base/sequence.h"

namespace semproof::policy {
namespace {

using changeset::Package;
using changeset::ReleaseHistory;
using changeset::Workspace;

std::vector<Finding> group_faults(const Workspace& workspace,
                                  const changeset::Conventions& conventions) {
  std::vector<Finding> faults = workspace.findings;
  for (const Package& package : workspace.packages) {
    const auto lists = [&](const auto& group) { return holds(group, package.name); };
    if (conventions.lockstep && !workspace.settings.fixed.empty() && !package.is_private &&
        !any_of(workspace.settings.fixed, lists)) {
      faults
          .emplace_back(changeset::kGroupInvalid, package.location,
                        package.name + " is public, and in no fixed group")
          .identity = package.name;
    }
  }
  return faults;
}

/// What is wrong with the groups of .changeset/config.json, and was not at the merge base.
std::vector<Finding> new_group_faults(const Evidence& evidence) {
  const std::vector<Finding> old = group_faults(evidence.old_workspace, evidence.conventions);
  std::vector<Finding> faults = group_faults(evidence.workspace, evidence.conventions);
  std::erase_if(faults, [&](const Finding& fault) {
    return any_of(old, [&](const Finding& other) { return other.identity == fault.identity; });
  });
  return faults;
}

bool is_retired(const std::string& name, const Evidence& evidence) {
  const RetiredPackage* entry = evidence.branch.config.get<ReleaseSettings>().retirement_of(name);
  return entry != nullptr &&
         (entry->successor.empty() || evidence.workspace.find(entry->successor) != nullptr);
}

/// The evidence knows which packages are private or ignored, and this adds the policy's reasons.
Exemption find_exemption(const PackageChange& change, const Assessment& assessment,
                         ReleaseHistory& history) {
  const Evidence& evidence = assessment.evidence;
  const std::string& name = change.package.name;
  if (change.removed && is_retired(name, evidence)) {
    return Exemption::kRetired;
  }
  if (assessment.is_service() && change.exempt != Exemption::kUnreleased) {
    return Exemption::kNone;
  }
  const Package* old = evidence.old_workspace.find(name);
  const auto breaks_it = [&](const Finding& each) { return each.breaking && each.package == name; };
  // Only a break is worth the look at the tags.
  if (change.exempt == Exemption::kNone && assessment.occasion == Occasion::kBranch &&
      old != nullptr && any_of(evidence.findings, breaks_it) && history.is_unreleased(*old)) {
    return Exemption::kUnreleased;
  }
  return change.exempt;
}

/// Below 1.0.0 a break needs only a minor, but `0.0.0-development` may stand for a tag's 3.0.0.
void see_through_placeholders(Evidence& evidence, ReleaseHistory& history) {
  for (auto& entry : evidence.packages) {
    PackageChange& change = entry.second;
    const auto breaks_it = [&](const Finding& each) {
      return each.package == entry.first && (each.breaking || each.effect == Effect::kUndecided);
    };
    if (!change.old_version.starts_with("0.0.0") || change.old_version != change.package.version ||
        !any_of(evidence.findings, breaks_it)) {
      continue;
    }
    // Under Changesets, 0.0.0 is the true version of a new package.
    const changeset::LastRelease last = history.last(change.package, changeset::Current::kIncluded);
    if (last.past == changeset::Past::kTagged &&
        !(last.tag.is_shared && evidence.workspace.uses_changesets)) {
      change.old_version = last.tag.version.to_string();
    }
  }
}

/// Without the preset, a private service could break its clients in the branch that drops it.
void keep_service_preset(Evidence& evidence) {
  const changeset::Delivery old = evidence.branch.old_config.get<changeset::Conventions>().delivery;
  if (old == changeset::Delivery::kService && evidence.conventions.delivery != old) {
    evidence.conventions.delivery = old;
    evidence.notes.emplace_back(
        "the base has `preset: service`, so that holds for this branch too");
  }
}

/// Waives and grades each finding, and says which packages are exempt.
void grade(Assessment& assessment, ReleaseHistory& history) {
  Evidence& evidence = assessment.evidence;
  assessment.waivers.require_promises(*evidence.branch.before);
  end_spent_waivers(evidence.findings, assessment, history);
  assessment.waivers.apply(evidence.findings);
  see_through_placeholders(evidence, history);
  grade_findings(evidence);
  for (auto& [name, change] : evidence.packages) {
    change.exempt = find_exemption(change, assessment, history);
  }
}

void settle_findings(Assessment& assessment, ReleaseHistory& history) {
  end_spent_waivers(assessment.findings, assessment, history);
  assessment.waivers.apply(assessment.findings);
  append(assessment.findings, assessment.waivers.refusals());
  const RuleSettings& rules = known_rules(assessment.evidence.branch.config);
  override_severities(rules, assessment.findings);
  override_severities(rules, assessment.evidence.findings);
}

void add_unused_waivers(Assessment& assessment, std::vector<Finding> findings) {
  override_severities(known_rules(assessment.evidence.branch.config), findings);
  append(assessment.findings, std::move(findings));
}

}  // namespace

std::string_view to_string(Exemption exemption) {
  constexpr std::array kWords{"", "private", "ignored", "skipped", "unreleased", "retired"};
  return kWords.at(static_cast<std::size_t>(exemption));
}

std::string_view to_string(Declarer declarer) {
  constexpr std::array kWords{"", "changeset", "version", "info.version", "--declared"};
  return kWords.at(static_cast<std::size_t>(declarer));
}

Exemption Assessment::exemption_of(const std::string& package) const {
  const auto found = evidence.packages.find(package);
  return found == evidence.packages.end() ? Exemption::kNone : found->second.exempt;
}

Assessment assess_branch(const evidence::Request& request, const Terms& terms) {
  Evidence gathered = gather_evidence(request);
  Waivers waivers(gathered.branch.config, request.today);
  Assessment assessment{Occasion::kBranch, terms, std::move(gathered), std::move(waivers)};
  Evidence& evidence = assessment.evidence;
  std::vector<Finding>& findings = assessment.findings;
  // A branch that could say how tags are named could hide the releases that it breaks.
  ReleaseHistory history(evidence.branch, evidence.workspace, evidence.branch.old_config);
  keep_service_preset(evidence);

  if (!assessment.is_service()) {
    assessment.changesets = read_branch_changesets(evidence, terms);
    findings = assessment.changesets.findings;
    measure_new_versions(assessment, history, request);
  }
  grade(assessment, history);
  if (!assessment.is_service()) {
    discount_unreleased(assessment, history, request);
  }
  total_packages(evidence);
  hold_levels(assessment);
  if (!assessment.is_service()) {
    append(findings, hold_directions(assessment));
    append(findings, new_group_faults(evidence));
  }
  if (terms.pr_body) {
    append(findings, hold_pull_request(*terms.pr_body, assessment));
  }
  append(findings, seed::check_configured(evidence.branch.config, *evidence.branch.after));
  settle_findings(assessment, history);
  add_unused_waivers(assessment, unused_on_branch(assessment, history, request));
  // These come last, so that no waiver or rule of the branch's own can hide them.
  append(findings, find_leniency(assessment));
  return assessment;
}

Assessment assess_release(const evidence::Request& request, const Terms& terms) {
  Assessment assessment = measure_release(request, terms);
  Evidence& evidence = assessment.evidence;
  ReleaseHistory history(evidence.branch, evidence.workspace, evidence.branch.config);
  if (!assessment.is_service()) {
    assessment.changesets = read_pending_changesets(evidence);
    append(assessment.findings, assessment.changesets.findings);
    append(assessment.findings, group_faults(evidence.workspace, evidence.conventions));
  }
  grade(assessment, history);
  total_packages(evidence);
  hold_levels(assessment);
  settle_findings(assessment, history);
  add_unused_waivers(assessment, unused_in_release(assessment));
  return assessment;
}

}  // namespace semproof::policy
