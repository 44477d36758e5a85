#include "gates/policy/waiver_life.h"

#include <fmt/core.h>

#include "gates/contracts/rules.h"
#include "gates/policy/rules.h"
#include "validator/base/sequence.h"

namespace semproof::policy {
namespace {

using changeset::Current;
using changeset::Past;
using changeset::ReleaseTag;

/// No file, if the release had none or one that cannot be read.
Config config_at(const ReleaseTag& tag, const Branch& branch) {
  const std::optional<std::string> text =
      branch.repository.try_run({"cat-file", "blob", tag.commit + ":" + branch.config.file()});
  try {
    return text ? Config::from_document(
                      read_document(*text, branch.config.file(), {.syntax = Syntax::kYaml}))
                : Config();
  } catch (const InputError&) {
    return {};
  }
}

std::optional<ReleaseTag> last_release(const std::string& name, const Assessment& assessment,
                                       changeset::ReleaseHistory& history) {
  if (const auto baseline = assessment.baselines.find(name);
      baseline != assessment.baselines.end()) {
    return baseline->second;
  }
  const changeset::Package* package = assessment.evidence.old_workspace.find(name);
  if (package == nullptr || assessment.is_service()) {
    return std::nullopt;
  }
  const changeset::LastRelease last = history.last(*package, Current::kIncluded);
  return last.past == Past::kTagged ? std::optional(last.tag) : std::nullopt;
}

/// "order.proto changed, and is not read" and "shop needs a major release" do not say what changed,
/// so the next change gets the same fingerprint.
bool fits_any_change(const Finding& finding) {
  return (finding.rule == &contracts::kContractUnmeasured && !finding.subject.empty()) ||
         finding.rule == &contracts::kChangeUncovered || finding.rule == &kLevelUnderstated ||
         finding.rule == &kChangesetMissing;
}

std::vector<const Waiver*> unused(const Waivers& waivers) {
  std::vector<const Waiver*> found;
  for (const Waiver& waiver : waivers.all()) {
    if (waiver.matched.empty() && !waiver.entry.is_for_another_command) {
      found.push_back(&waiver);
    }
  }
  return found;
}

Finding removable(const Waiver& waiver, const std::string& why, Severity severity) {
  Finding finding =
      waiver.is_expired
          ? finding_about(waiver, kWaiverExpired, "expired on " + waiver.entry.expires->to_string())
          : finding_about(waiver, kWaiverStale, why + "; remove it");
  finding.severity = severity;
  return finding;
}

/// The fingerprints that `release` would have waived.
std::vector<std::string> needed_for_release(evidence::Request request) {
  request.branch.base.reset();
  std::vector<std::string> prints;
  try {
    const Assessment release = assess_release(request, {});
    for (const Waiver& waiver : release.waivers.all()) {
      if (!waiver.matched.empty() && waiver.holds()) {
        prints.push_back(waiver.entry.fingerprint);
      }
    }
  } catch (const Error&) {
    // A release that cannot be measured vouches for no waiver.
    return {};
  }
  return prints;
}

void report_inherited(const std::vector<const Waiver*>& waivers, const Assessment& assessment,
                      changeset::ReleaseHistory& history, std::vector<Finding>& findings) {
  std::vector<ReleaseTag> tags;
  for (const changeset::Package& package : assessment.evidence.old_workspace.packages) {
    if (const auto tag = last_release(package.name, assessment, history)) {
      tags.push_back(*tag);
    }
  }
  const ReleaseTag latest = tags.empty() ? ReleaseTag{} : history.latest_of(tags);
  const Config released = tags.empty() ? Config() : config_at(latest, assessment.evidence.branch);
  for (const Waiver* waiver : waivers) {
    if (waiver->is_expired || assessment.is_service()) {
      findings.push_back(
          removable(*waiver, "has served, since its change is merged", Severity::kWarning));
    } else if (has_waiver(released, waiver->entry)) {
      findings.push_back(removable(*waiver, "went out with " + latest.name, Severity::kWarning));
    }
  }
}

}  // namespace

void end_spent_waivers(const std::vector<Finding>& findings, Assessment& assessment,
                       changeset::ReleaseHistory& history) {
  if (assessment.waivers.all().empty()) {
    return;
  }
  const Branch& branch = assessment.evidence.branch;
  std::map<std::string, Config> configs;
  for (const Finding& finding : findings) {
    const std::string print = fingerprint(finding);
    const auto names_it = [&](const Waiver& waiver) { return waiver.entry.fingerprint == print; };
    // A command that cannot run stays so from one release to the next, and so does its waiver.
    const bool is_change = finding.effect && finding.effect != Effect::kUndecided;
    if (!(is_change || fits_any_change(finding)) || !any_of(assessment.waivers.all(), names_it)) {
      continue;
    }
    if (fits_any_change(finding) && assessment.occasion == Occasion::kBranch &&
        !assessment.baselines.contains(finding.package)) {
      assessment.waivers.spend(print, branch.old_config, "its branch was merged");
    } else if (const auto tag = last_release(finding.package, assessment, history)) {
      if (!configs.contains(tag->commit)) {
        configs.emplace(tag->commit, config_at(*tag, branch));
      }
      assessment.waivers.spend(print, configs.at(tag->commit), tag->name + " was released");
    }
  }
}

std::vector<Finding> unused_on_branch(const Assessment& assessment,
                                      changeset::ReleaseHistory& history,
                                      const evidence::Request& request) {
  const std::vector<WaiverEntry>& old =
      assessment.evidence.branch.old_config.get<WaiverSettings>().entries;
  std::vector<const Waiver*> inherited;
  std::vector<const Waiver*> added;
  for (const Waiver* waiver : unused(assessment.waivers)) {
    const auto is_same = [&](const WaiverEntry& each) {
      return each.fingerprint == waiver->entry.fingerprint;
    };
    (any_of(old, is_same) ? inherited : added).push_back(waiver);
  }
  std::vector<Finding> findings;
  if (!inherited.empty()) {
    report_inherited(inherited, assessment, history, findings);
  }
  // A break that is on the base already can be waived only by a branch that does not have it.
  const bool may_be_needed = !added.empty() && !assessment.is_service() && history.has_tags();
  const std::vector<std::string> needed =
      may_be_needed ? needed_for_release(request) : std::vector<std::string>();
  for (const Waiver* waiver : added) {
    if (!holds(needed, waiver->entry.fingerprint)) {
      findings.push_back(removable(*waiver, "matches no finding", Severity::kError));
    }
  }
  return findings;
}

std::vector<Finding> unused_in_release(const Assessment& assessment) {
  const auto is_missing = [](const Finding& finding) {
    return finding.rule == &kReleaseTagMissing;
  };
  if (any_of(assessment.evidence.findings, is_missing)) {
    return {};
  }
  return mapped(unused(assessment.waivers), [](const Waiver* waiver) {
    return removable(*waiver, "matches nothing since the last release", Severity::kWarning);
  });
}

}  // namespace semproof::policy
