#include "gates/policy/policy.h"

#include "gates/policy/overrides.h"
#include "gates/traffic/comparison/rules.h"
#include "ledgers/changeset/version.h"

namespace semproof::policy {
namespace {

using changeset::Policy;
using changeset::ProtocolKind;

/// A newly typed property narrows an open object, but what it gives its users is something more.
bool adds(const Finding& finding) {
  return finding.effect == Effect::kWidening ||
         (finding.effect == Effect::kNarrowing && !finding.breaking &&
          finding.level >= Level::kMinor);
}

ProtocolKind kind_of(const Finding& finding) {
  if (finding.level <= Level::kPatch) {
    return ProtocolKind::kNone;
  }
  if (finding.effect == Effect::kSemantic) {
    return ProtocolKind::kSemantic;
  }
  if (!finding.authorable) {
    return ProtocolKind::kNone;
  }
  return adds(finding) ? ProtocolKind::kAdded : ProtocolKind::kNarrowed;
}

Level level_of_break(Policy policy, const PackageChange& change) {
  const auto version = changeset::Version::parse_loosely(change.old_version);
  return policy != Policy::kSemver || (version && version->major == 0) ? Level::kMinor
                                                                       : Level::kMajor;
}

void count(const Finding& finding, ProtocolKind kind, PackageChange& change) {
  change.measured = std::max(change.measured, finding.level);
  change.breaking = change.breaking || finding.breaking;
  change.kind = std::max(change.kind, kind);
  const bool narrows = finding.effect == Effect::kNarrowing;
  change.shown |= {adds(finding), narrows && finding.breaking};
  change.possible |= {adds(finding), narrows || finding.breaking};
  change.reworded =
      change.reworded || (finding.rule->id == "annotation-changed" && finding.authorable);
}

void weigh_change(Finding& finding, const RuleSettings& rules, Policy policy,
                  PackageChange& change) {
  const Level highest = level_of_break(policy, change);
  if (finding.effect == Effect::kUndecided) {
    const Level could_be = finding.severity == Severity::kNote ? Level::kMinor : highest;
    change.ceiling = finding.waiver.empty() ? std::max(change.ceiling, could_be) : change.ceiling;
    return;
  }
  override_change(finding, rules);
  const ProtocolKind kind = kind_of(finding);
  if (!rules.of(finding.rule->id).level) {
    const bool is_patch = policy == Policy::kProtocolKind && kind == ProtocolKind::kNone;
    finding.level = std::min(finding.level, is_patch ? Level::kPatch : highest);
  }
  finding.severity = finding.breaking ? Severity::kWarning : Severity::kNote;
  if (finding.waiver.empty()) {
    // No changeset declares opened access.
    if (finding.breaking && traffic::needs_waiver(*finding.rule)) {
      finding.severity = Severity::kError;
    }
    count(finding, kind, change);
  } else if (finding.effect == Effect::kRestored) {
    change.measured = std::max(change.measured, Level::kPatch);
  }
}

}  // namespace

void weigh_evidence(Evidence& evidence, Waivers& waivers) {
  const RuleSettings& rules = known_rules(evidence.branch.config);
  waivers.apply(evidence.findings);
  for (Finding& finding : evidence.findings) {
    if (const auto change = evidence.packages.find(finding.package);
        finding.effect && change != evidence.packages.end()) {
      weigh_change(finding, rules, evidence.conventions.policy, change->second);
    }
  }
}

}  // namespace semproof::policy
