#include "gates/policy/report.h"

#include <fmt/core.h>

#include <set>

#include "gates/config/sections/coverage.h"
#include "gates/contracts/rules.h"
#include "gates/policy/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::policy {
namespace {

Value text_or_null(std::string_view text) { return text.empty() ? Value() : text_value(text); }

std::string since(const PackageLevel& row, const Assessment& assessment) {
  const auto baseline = assessment.baselines.find(row.name);
  return baseline == assessment.baselines.end() ? "" : baseline->second.name;
}

Value describe(const PackageLevel& row, const Assessment& assessment) {
  Value fields;
  fields.set("name", Value::string(row.name))
      .set("measured", text_value(to_string(row.measured)))
      .set("declared", text_value(to_string(row.declared)))
      .set("current", text_or_null(row.current))
      .set("next", text_or_null(row.next))
      .set("source", text_or_null(to_string(row.source)))
      .set("exempt", text_or_null(to_string(row.exempt)))
      .set("uncovered", count_value(row.uncovered))
      .set("since", text_or_null(since(row, assessment)));
  return fields;
}

Section tabulate(const Assessment& assessment) {
  Section table{.title = "Packages",
                .columns = {"package", "measured", "declared", "current", "next", "since"}};
  // A service has nothing to declare, and a branch starts at its merge base.
  if (assessment.is_service()) {
    table.columns = {"package", "measured"};
  } else if (assessment.baselines.empty()) {
    table.columns.pop_back();
  }
  for (const PackageLevel& row : assessment.packages) {
    if (row.measured == Level::kNone && row.declared == Level::kNone && !row.undecided) {
      continue;
    }
    const bool shows_exemption = row.exempt != Exemption::kNone && row.declared == Level::kNone;
    table.rows.push_back(
        {row.name,
         fmt::format("{}{}", to_string(row.measured),
                     row.undecided || row.uncovered > 0 ? " or more" : ""),
         std::string(shows_exemption ? to_string(row.exempt) : to_string(row.declared)),
         row.current, row.next, since(row, assessment)});
    table.rows.back().resize(table.columns.size());
  }
  return table;
}

/// The measured changes never fail by themselves: only what is said about them does.
Verdict verdict_for(const std::vector<Finding>& findings,
                    const std::vector<PackageLevel>& packages) {
  const auto fails = [](const Finding& f) {
    return f.severity == Severity::kError && f.waiver.empty();
  };
  // What is undecided about one subject is settled by its package's level.
  const auto is_open = [](const Finding& f) {
    return f.effect == Effect::kUndecided && f.waiver.empty() &&
           (f.package.empty() || f.rule == &contracts::kChangeUncovered ||
            (f.rule == &contracts::kContractUnmeasured && f.subject.empty()));
  };
  if (any_of(findings, fails)) {
    return Verdict::kFail;
  }
  return any_of(findings, is_open) ||
                 any_of(packages, [](const PackageLevel& row) { return row.undecided; })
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

/// "main (1a2b3c4)", or "each package's last release".
std::string start_of(const Assessment& assessment) {
  const Branch& branch = assessment.evidence.branch;
  const std::string base = fmt::format("{} ({})", branch.base_ref, branch.base.substr(0, 7));
  if (assessment.occasion == Occasion::kBranch) {
    return assessment.baselines.empty() ? base : base + " or a raised package's last release";
  }
  const auto is_base = [&](const auto& entry) { return entry.second.name == branch.base_ref; };
  return all_of(assessment.baselines, is_base) ? base : "each package's last release";
}

/// An operation such as `api.yaml#GET /pets` is a subject, and only a part of a contract.
std::size_t count_changed(const std::vector<Subject>& subjects) {
  std::set<std::string_view> changed;
  for (const Subject& subject : subjects) {
    if (subject.change.value_or(Change{}).level != Level::kNone) {
      changed.insert(subject.kind == "openapi" ? subject.file : subject.name);
    }
  }
  return changed.size();
}

std::string summarise(const Assessment& assessment) {
  std::string summary = fmt::format(
      "{} changed since {}", counted(count_changed(assessment.evidence.subjects), "contract"),
      start_of(assessment));
  std::vector<std::string> besides;
  if (!assessment.is_service()) {
    besides.push_back(counted(assessment.changesets.changesets.size(), "changeset"));
  }
  const auto mention = [&](const Rule& rule, std::string_view noun) {
    const auto is_its = [&](const Finding& finding) { return finding.rule == &rule; };
    if (const std::size_t count = count_of(assessment.findings, is_its); count > 0) {
      besides.push_back(counted(count, noun));
    }
  };
  mention(kWaiverAdded, "new waiver");
  mention(kRuleLowered, "lowered rule");
  return besides.empty() ? summary : summary + ", with " + list_in_words(besides);
}

}  // namespace

Report report_of(const Assessment& assessment) {
  const Evidence& evidence = assessment.evidence;
  Report report{.command = assessment.occasion == Occasion::kBranch ? "check" : "release",
                .change = total_change(evidence),
                .summary = summarise(assessment),
                .subjects = evidence.subjects,
                .findings = assessment.findings,
                .notes = evidence.notes,
                .coverage = evidence.coverage};
  report.unmeasured_warns =
      evidence.branch.config.get<CoverageSettings>().unmeasured == Unmeasured::kWarn;
  append(report.findings, evidence.findings);
  report.verdict = verdict_for(report.findings, assessment.packages);
  report.fields.set("head", Value::string(evidence.branch.head))
      .set("base", Value::string(evidence.branch.base))
      .set("policy", text_value(to_string(evidence.conventions.policy)))
      .set("packages", Value::array(mapped(assessment.packages, [&](const PackageLevel& row) {
             return describe(row, assessment);
           })));
  if (Section table = tabulate(assessment); !table.rows.empty()) {
    report.sections.push_back(std::move(table));
  }
  return report;
}

}  // namespace semproof::policy
