#include "gates/policy/comparison.h"

#include <map>

#include "gates/policy/overrides.h"
#include "gates/policy/waivers.h"
#include "gates/traffic/comparison/rules.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::policy {
namespace {

/// What the findings about one subject, or about all, come to once the configuration has had its
/// say.
struct Tally {
  Change change;
  bool is_regraded = false;
  bool waives_doubt = false;

  void add(const Finding& finding, const RuleSettings& rules) {
    const bool is_waived = !finding.waiver.empty();
    is_regraded = is_regraded || is_waived || rules.overrides.contains(finding.rule->id);
    waives_doubt = waives_doubt || (is_waived && finding.effect == Effect::kUndecided);
    if (!is_waived || finding.effect == Effect::kRestored) {
      change.absorb(change_of({&finding, 1}));
    }
  }

  /// The direction is a fact, and stays. Whom it breaks, and its level, are the policy's to say.
  void settle(std::optional<Change>& reported) const {
    if (!is_regraded || !reported) {
      return;
    }
    const bool stays_open = !reported->breaking && !waives_doubt && change.breaking == false;
    reported->breaking = stays_open ? std::nullopt : change.breaking;
    reported->level = change.level;
  }
};

void settle_changes(Report& report, const RuleSettings& rules) {
  Tally total;
  std::map<std::string_view, Tally> by_subject;
  for (const Finding& finding : report.findings) {
    total.add(finding, rules);
    by_subject[finding.subject].add(finding, rules);
    for (const Place& place : finding.places) {
      by_subject[place.subject].add(finding, rules);
    }
  }
  for (Subject& subject : report.subjects) {
    by_subject[subject.name].settle(subject.change);
  }
  total.settle(report.change);
}

std::string path_in_repository(const std::string& folder) {
  const std::optional<std::string> root =
      is_folder(folder) ? nearest_folder_with(".git", folder) : std::nullopt;
  return root ? relative_path(real_path(folder), *root) : "";
}

}  // namespace

Verdict hold_comparison(Report& report, const Config& config, const ComparisonTerms& terms) {
  const RuleSettings& rules = known_rules(config);
  for (Finding& finding : report.findings) {
    override_change(finding, rules);
  }
  if (terms.repeats == Repeats::kGroup) {
    group_repeats(report.findings);
  }
  Waivers waivers(config, terms.today);
  waivers.require_promises(*folder_tree("."));
  waivers.apply(report.findings, terms.folder.empty() ? "" : path_in_repository(terms.folder));
  append(report.findings, waivers.refusals());
  override_severities(rules, report.findings);
  settle_changes(report, rules);

  Verdict verdict = hold_to_level(report.findings, terms.allow);
  for (Finding& finding : report.findings) {
    if (finding.breaking && finding.waiver.empty() && traffic::needs_waiver(*finding.rule)) {
      finding.severity = Severity::kError;
      verdict = Verdict::kFail;
    }
    if (finding.effect && !finding.waiver.empty()) {
      finding.severity = std::min(finding.severity, Severity::kWarning);
    }
  }
  if (terms.repeats == Repeats::kGroup) {
    // Undecided findings that differed only in their severity are alike now.
    group_repeats(report.findings);
  }
  return verdict;
}

}  // namespace semproof::policy
