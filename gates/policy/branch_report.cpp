#include "gates/policy/branch_report.h"

#include <fmt/core.h>

#include "gates/config/sections/coverage.h"
#include "gates/contracts/rules.h"
#include "gates/contracts/seed/files.h"
#include "gates/packages/rules.h"
#include "gates/policy/directions.h"
#include "gates/policy/levels.h"
#include "gates/policy/overrides.h"
#include "gates/policy/policy.h"
#include "gates/policy/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::policy {
namespace {

/// What is wrong with the groups of .changeset/config.json, and was not at the merge base.
std::vector<Finding> group_faults(const Evidence& evidence) {
  const auto faults_of = [&](const changeset::Workspace& workspace) {
    std::vector<Finding> faults = workspace.findings;
    for (const changeset::Package& package : workspace.packages) {
      const auto lists = [&](const auto& group) { return holds(group, package.name); };
      if (evidence.conventions.lockstep && !workspace.settings.fixed.empty() &&
          !package.is_private && !any_of(workspace.settings.fixed, lists)) {
        faults
            .emplace_back(changeset::kGroupInvalid, package.location,
                          package.name + " is public, and in no fixed group")
            .identity = package.name;
      }
    }
    return faults;
  };
  const std::vector<Finding> old = faults_of(evidence.old_workspace);
  std::vector<Finding> faults = faults_of(evidence.workspace);
  std::erase_if(faults, [&](const Finding& fault) {
    return any_of(old, [&](const Finding& other) { return other.identity == fault.identity; });
  });
  return faults;
}

void list_packages(const std::vector<PackageLevel>& standings, Report& report) {
  Section table{.title = "Packages",
                .columns = {"package", "measured", "declared", "current", "next"}};
  Value packages = Value::array();
  for (const PackageLevel& standing : standings) {
    const auto version = [](const std::string& text) {
      return text.empty() ? Value() : Value::string(text);
    };
    Value& fields = packages.push_back(Value::object()).mutable_items().back();
    fields.set("name", Value::string(standing.name))
        .set("measured", text_value(to_string(standing.measured)))
        .set("declared", text_value(to_string(standing.declared)))
        .set("current", version(standing.current))
        .set("next", version(standing.next))
        .set("source", version(standing.source))
        .set("exempt", version(standing.exempt))
        .set("uncovered", count_value(standing.uncovered));
    if (standing.measured != Level::kNone || standing.declared != Level::kNone ||
        standing.undecided) {
      table.rows.push_back({standing.name,
                            std::string(to_string(standing.measured)) +
                                (standing.undecided || standing.uncovered > 0 ? " or more" : ""),
                            standing.exempt.empty() || standing.declared != Level::kNone
                                ? std::string(to_string(standing.declared))
                                : standing.exempt,
                            standing.current, standing.next});
    }
  }
  report.fields.set("packages", std::move(packages));
  if (!table.rows.empty()) {
    report.sections.push_back(std::move(table));
  }
}

/// The measured changes never fail by themselves: only what is said about them does.
Verdict verdict_for(const std::vector<Finding>& findings,
                    const std::vector<PackageLevel>& standings) {
  const auto fails = [](const Finding& f) {
    return f.severity == Severity::kError && f.waiver.empty();
  };
  // What is undecided about one subject is settled by its package's level, in `standings`.
  const auto is_open = [](const Finding& f) {
    return f.effect == Effect::kUndecided && f.waiver.empty() &&
           (f.package.empty() || f.rule == &contracts::kChangeUncovered ||
            (f.rule == &contracts::kContractUnmeasured && f.subject.empty()));
  };
  if (any_of(findings, fails)) {
    return Verdict::kFail;
  }
  return any_of(findings, is_open) ||
                 any_of(standings, [](const PackageLevel& s) { return s.undecided; })
             ? Verdict::kNotMeasured
             : Verdict::kPass;
}

Change total_change(const Evidence& evidence) {
  Change total;
  for (const Subject& subject : evidence.subjects) {
    total.absorb(subject.change.value_or(Change{}));
  }
  for (const Finding& finding : evidence.findings) {
    if ((finding.subject.empty() && finding.rule != &contracts::kChangeUncovered) ||
        finding.rule == &contracts::kContractUnmeasured) {
      total.absorb(change_of({&finding, 1}));
    }
  }
  total.level = Level::kNone;
  for (const auto& [name, change] : evidence.packages) {
    total.level = std::max(total.level, change.measured);
  }
  return total;
}

}  // namespace

Report report_on_branch(Evidence evidence, const Terms& terms, Date today) {
  const Branch& branch = evidence.branch;
  Waivers waivers(branch.config, today);
  waivers.require_promises(*branch.before);
  weigh_evidence(evidence, waivers);

  const BranchChangesets changesets = read_branch_changesets(evidence, terms.allow_major);
  std::vector<Finding> findings = changesets.findings;
  const std::vector<PackageLevel> standings = hold_levels(terms, evidence, changesets, findings);
  append(findings, hold_directions(evidence, changesets.changesets));
  append(findings, group_faults(evidence));
  if (terms.pr_body) {
    append(findings, hold_pull_request(*terms.pr_body, evidence, changesets.changesets));
  }
  append(findings, seed::check_configured(branch.config, *branch.after));
  waivers.apply(findings);
  append(findings, waivers.refusals());
  for (const Waiver& waiver : waivers.all()) {
    if (waiver.matched.empty() && !waiver.entry.is_for_another_command) {
      findings.push_back(finding_about(waiver, kWaiverStale, "matches no finding; remove it"));
    }
  }

  Report report{.command = "check", .change = total_change(evidence)};
  append(findings, std::move(evidence.findings));
  override_severities(known_rules(branch.config), findings);
  report.verdict = verdict_for(findings, standings);
  report.findings = std::move(findings);
  report.subjects = std::move(evidence.subjects);
  report.notes = std::move(evidence.notes);
  report.coverage = std::move(evidence.coverage);
  report.unmeasured_warns = branch.config.get<CoverageSettings>().unmeasured == Unmeasured::kWarn;
  const std::size_t changed =
      count_of(report.subjects, [](const Subject& s) { return s.change->level != Level::kNone; });
  report.summary = fmt::format("{} changed since {} ({}), with {}", counted(changed, "contract"),
                               branch.base_ref, branch.base.substr(0, 7),
                               counted(changesets.changesets.size(), "changeset"));
  report.fields.set("head", Value::string(branch.head))
      .set("base", Value::string(branch.base))
      .set("policy", text_value(to_string(evidence.conventions.policy)));
  list_packages(standings, report);
  return report;
}

}  // namespace semproof::policy
