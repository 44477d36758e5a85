#include "gates/policy/waivers.h"

#include <fmt/core.h>

#include "gates/policy/rules.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::policy {
namespace {

std::string fingerprint_below(const std::string& folder, const Finding& finding) {
  Finding moved(*finding.rule, finding.location, {});
  moved.identity = finding.identity;
  moved.subject = finding.subject;
  moved.places = finding.places;
  moved.location.file = join_path(folder, moved.location.file);
  for (Place& place : moved.places) {
    place.location.file = join_path(folder, place.location.file);
  }
  return fingerprint(moved);
}

void excuse(Finding& finding, Waiver& waiver) {
  const std::string& promise = waiver.entry.promise;
  waiver.matched = finding.message;
  if (!promise.empty() && finding.effect != Effect::kWidening) {
    waiver.unfounded = "its finding is no widening";
  }
  if (!waiver.holds()) {
    return;
  }
  finding.waiver = waiver.entry.reason;
  if (!promise.empty()) {
    finding.waiver += fmt::format(" (promised in {})", promise);
    finding.effect = Effect::kRestored;
    finding.breaking = false;
    finding.level = Level::kPatch;
  }
}

}  // namespace

Waivers::Waivers(const Config& config, Date today) {
  for (const WaiverEntry& entry : config.get<WaiverSettings>().entries) {
    waivers_.push_back({.entry = entry, .is_expired = entry.expires.value_or(today) < today});
  }
}

void Waivers::require_promises(const FileTree& published) {
  for (Waiver& waiver : waivers_) {
    if (!waiver.entry.promise_file.empty() && !published.exists(waiver.entry.promise_file)) {
      waiver.unfounded = fmt::format("there was no {} before this change", waiver.entry.promise);
    }
  }
}

void Waivers::spend(const std::string& print, const Config& earlier, const std::string& event) {
  for (Waiver& waiver : waivers_) {
    // One with a date says for itself how long it lasts.
    if (waiver.entry.fingerprint == print && !waiver.entry.expires &&
        has_waiver(earlier, waiver.entry)) {
      waiver.ended = event;
    }
  }
}

void Waivers::apply(std::vector<Finding>& findings, const std::string& folder) {
  if (waivers_.empty()) {
    return;
  }
  for (Finding& finding : findings) {
    const std::string print = fingerprint(finding);
    const std::string other = folder.empty() ? print : fingerprint_below(folder, finding);
    for (Waiver& waiver : waivers_) {
      if (waiver.entry.fingerprint == print || waiver.entry.fingerprint == other) {
        excuse(finding, waiver);
      }
    }
  }
}

std::vector<Finding> Waivers::refusals() const {
  std::vector<Finding> findings;
  for (const Waiver& waiver : waivers_) {
    if (waiver.matched.empty() || waiver.holds()) {
      continue;
    }
    if (waiver.is_expired) {
      findings.push_back(
          finding_about(waiver, kWaiverExpired, "expired on " + waiver.entry.expires->to_string()));
    } else if (!waiver.unfounded.empty()) {
      findings.push_back(
          finding_about(waiver, kWaiverUnfounded, "cites a promise, but " + waiver.unfounded));
    } else {
      Finding& finding =
          findings.emplace_back(finding_about(waiver, kWaiverStale, "ended when " + waiver.ended));
      finding.severity = Severity::kWarning;
      finding.hint = "remove it, or give it a new reason if this change is to be excused too";
    }
  }
  return findings;
}

bool has_waiver(const Config& config, const WaiverEntry& entry) {
  return any_of(config.get<WaiverSettings>().entries, [&](const WaiverEntry& other) {
    return other.fingerprint == entry.fingerprint && other.reason == entry.reason &&
           other.expires == entry.expires && other.promise == entry.promise;
  });
}

Finding finding_about(const Waiver& waiver, const Rule& rule, std::string_view what) {
  const WaiverEntry& entry = waiver.entry;
  Finding finding(rule, entry.location, fmt::format("the waiver {} {}", entry.fingerprint, what));
  finding.identity = entry.fingerprint;
  return finding;
}

}  // namespace semproof::policy
