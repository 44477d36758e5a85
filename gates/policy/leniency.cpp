#include "gates/policy/leniency.h"

#include <fmt/core.h>

#include "gates/config/sections/rules.h"
#include "gates/policy/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::policy {
namespace {

/// Whether the base has a waiver that excuses at least as much, for at least as long.
bool was_granted(const WaiverEntry& entry, const Config& old) {
  return any_of(old.get<WaiverSettings>().entries, [&](const WaiverEntry& other) {
    const bool lasts = !other.expires || (entry.expires && *entry.expires <= *other.expires);
    // A new reason renews a waiver that a release has ended, and so does a date.
    return other.fingerprint == entry.fingerprint && other.reason == entry.reason &&
           other.expires.has_value() == entry.expires.has_value() && lasts;
  });
}

Finding describe_new(const Waiver& waiver) {
  const WaiverEntry& entry = waiver.entry;
  Finding finding(kWaiverAdded, entry.location,
                  fmt::format("this branch waives {}{}", entry.fingerprint,
                              waiver.matched.empty() ? "" : ": " + waiver.matched));
  finding.hint =
      fmt::format("its reason{}: {}", entry.expires ? ", until " + entry.expires->to_string() : "",
                  entry.reason);
  finding.identity = entry.fingerprint;
  return finding;
}

/// The settings of `now` that ask less than `old`, in words. A rule's own level depends on the
/// finding, so any level below major may be a lower one.
std::vector<std::string> lowered_parts(const RuleOverride& old, const RuleOverride& now,
                                       Severity usual) {
  std::vector<std::string> parts;
  if (now.level && *now.level < old.level.value_or(Level::kMajor)) {
    parts.push_back(fmt::format("the level {}", to_string(*now.level)));
  } else if (!now.level && old.level > Level::kPatch) {
    parts.push_back(fmt::format("its usual level, from {}", to_string(*old.level)));
  }
  if (now.effect && now.effect != old.effect && now.effect != Effect::kNarrowing) {
    parts.push_back(fmt::format("the effect {}", to_string(*now.effect)));
  } else if (!now.effect && (old.effect == Effect::kNarrowing || old.effect == Effect::kSemantic)) {
    parts.push_back(fmt::format("its usual effect, from {}", to_string(*old.effect)));
  }
  if (now.severity.value_or(usual) < old.severity.value_or(usual)) {
    parts.push_back(fmt::format("the severity {}", to_string(now.severity.value_or(usual))));
  }
  return parts;
}

void find_lowered_rules(const Assessment& assessment, std::vector<Finding>& findings) {
  const Branch& branch = assessment.evidence.branch;
  const auto& old = branch.old_config.get<RuleSettings>();
  const auto& now = branch.config.get<RuleSettings>();
  for (const Rule* rule :
       old.overrides.empty() && now.overrides.empty() ? std::vector<const Rule*>() : Rule::all()) {
    const RuleOverride override = now.of(rule->id);
    const std::vector<std::string> parts =
        lowered_parts(old.of(rule->id), override, rule->severity);
    if (parts.empty()) {
      continue;
    }
    const auto is_its = [&](const Finding& each) { return each.rule == rule; };
    const std::size_t count =
        count_of(assessment.evidence.findings, is_its) + count_of(assessment.findings, is_its);
    Finding& finding = findings.emplace_back(
        kRuleLowered,
        override.location.file.empty() ? branch.config.locate_section("rules") : override.location,
        fmt::format("this branch lowers {} to {}", ticked(rule->id), list_in_words(parts)));
    finding.hint = fmt::format("that applies to {} here, and to every later branch",
                               counted(count, "finding"));
    finding.identity = rule->id;
  }
}

}  // namespace

std::vector<Finding> find_leniency(const Assessment& assessment) {
  std::vector<Finding> findings;
  for (const Waiver& waiver : assessment.waivers.all()) {
    if (waiver.holds() && !was_granted(waiver.entry, assessment.evidence.branch.old_config)) {
      findings.push_back(describe_new(waiver));
    }
  }
  find_lowered_rules(assessment, findings);
  return findings;
}

}  // namespace semproof::policy
