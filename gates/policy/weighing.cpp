#include "gates/policy/weighing.h"

#include <map>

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

/// The level that a break needs.
Level level_of_break(const changeset::Conventions& conventions, const PackageChange& change) {
  if (conventions.delivery == changeset::Delivery::kService) {
    return Level::kMajor;
  }
  const auto version = changeset::Version::parse_loosely(change.old_version);
  const bool is_below_one = version && version->major == 0;
  return conventions.policy != Policy::kSemver || is_below_one ? Level::kMinor : Level::kMajor;
}

void count(const Finding& finding, PackageChange& change) {
  change.measured = std::max(change.measured, finding.level);
  change.breaking = change.breaking || finding.breaking;
  change.kind = std::max(change.kind, kind_of(finding));
  const bool narrows = finding.effect == Effect::kNarrowing;
  change.shown |= {adds(finding) && finding.level != Level::kNone, narrows && finding.breaking};
  change.possible |= {adds(finding), narrows || finding.breaking};
  change.reworded =
      change.reworded || (finding.rule->id == "annotation-changed" && finding.authorable);
}

void grade(Finding& finding, const RuleSettings& rules, const changeset::Conventions& conventions,
           const PackageChange& change) {
  override_change(finding, rules);
  finding.breaking = finding.breaking && finding.level == Level::kMajor;
  if (!rules.of(finding.rule->id).level) {
    const bool is_patch = conventions.delivery == changeset::Delivery::kReleases &&
                          conventions.policy == Policy::kProtocolKind &&
                          kind_of(finding) == ProtocolKind::kNone;
    finding.level =
        std::min(finding.level, is_patch ? Level::kPatch : level_of_break(conventions, change));
  }
  finding.severity = finding.breaking ? Severity::kWarning : Severity::kNote;
  // No changeset declares opened access.
  if (finding.breaking && finding.waiver.empty() && traffic::needs_waiver(*finding.rule)) {
    finding.severity = Severity::kError;
  }
}

}  // namespace

void grade_findings(Evidence& evidence) {
  const RuleSettings& rules = known_rules(evidence.branch.config);
  for (Finding& finding : evidence.findings) {
    const auto change = evidence.packages.find(finding.package);
    if (finding.effect && finding.effect != Effect::kUndecided &&
        change != evidence.packages.end()) {
      grade(finding, rules, evidence.conventions, change->second);
    }
  }
}

void settle_subjects(const std::vector<const Finding*>& lowered, Evidence& evidence) {
  const auto subjects_of = [](const Finding& finding) {
    std::vector<std::string_view> names{finding.subject};
    for (const Place& place : finding.places) {
      names.emplace_back(place.subject);
    }
    return names;
  };
  std::map<std::string_view, Change> changes;
  for (const Finding* finding : lowered) {
    for (const std::string_view name : subjects_of(*finding)) {
      changes.try_emplace(name);
    }
  }
  if (changes.empty()) {
    return;
  }
  for (const Finding& finding : evidence.findings) {
    for (const std::string_view name : subjects_of(finding)) {
      if (const auto change = changes.find(name); change != changes.end()) {
        change->second.absorb(change_of({&finding, 1}));
      }
    }
  }
  for (Subject& subject : evidence.subjects) {
    if (const auto left = changes.find(subject.name); left != changes.end() && subject.change) {
      subject.change->breaking = left->second.breaking;
      // It did change, even if that calls for no release.
      subject.change->level =
          std::min(subject.change->level, std::max(left->second.level, Level::kPatch));
    }
  }
}

void total_packages(Evidence& evidence) {
  for (const Finding& finding : evidence.findings) {
    const auto found = evidence.packages.find(finding.package);
    if (!finding.effect || found == evidence.packages.end()) {
      continue;
    }
    PackageChange& change = found->second;
    if (!finding.waiver.empty()) {
      const bool is_fix = finding.effect == Effect::kRestored;
      change.measured = std::max(change.measured, is_fix ? Level::kPatch : Level::kNone);
    } else if (finding.effect == Effect::kUndecided) {
      // As a note, it lies in a direction that breaks nobody.
      const Level could_be = finding.severity == Severity::kNote
                                 ? Level::kMinor
                                 : level_of_break(evidence.conventions, change);
      change.possible |= {true, finding.severity != Severity::kNote};
      change.ceiling = std::max(change.ceiling, could_be);
    } else {
      count(finding, change);
    }
  }
}

}  // namespace semproof::policy
