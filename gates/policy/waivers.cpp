#include "gates/policy/waivers.h"

#include <fmt/core.h>

#include "gates/policy/rules.h"

namespace semproof::policy {

Waivers::Waivers(const Branch& branch, Date today) {
  for (const WaiverEntry& entry : branch.config.get<WaiverSettings>().entries) {
    Waiver& waiver = waivers_.emplace_back(Waiver{entry});
    waiver.expired = entry.expires.value_or(today) < today;
    if (!entry.promise_file.empty() && !branch.before->exists(entry.promise_file)) {
      waiver.unfounded = fmt::format("the merge base has no {}", entry.promise);
    }
  }
}

void Waivers::apply(std::vector<Finding>& findings) {
  for (std::size_t index = 0; index < findings.size() && !waivers_.empty(); ++index) {
    Finding& finding = findings[index];
    const std::string print = fingerprint(finding);
    for (Waiver& waiver : waivers_) {
      const WaiverEntry& entry = waiver.entry;
      if (entry.fingerprint != print) {
        continue;
      }
      waiver.used = true;
      const std::string_view promise = entry.promise;
      if (!promise.empty() && finding.effect != Effect::kWidening) {
        waiver.unfounded = "its finding is no widening";
      }
      if (waiver.expired || !waiver.unfounded.empty()) {
        continue;
      }
      finding.waiver = entry.reason;
      if (!promise.empty()) {
        finding.waiver += fmt::format(" (promised in {})", promise);
        finding.effect = Effect::kRestored;
        finding.breaking = false;
        finding.level = Level::kPatch;
      }
    }
  }
}

std::vector<Finding> Waivers::faults() const {
  std::vector<Finding> findings;
  for (const Waiver& waiver : waivers_) {
    const WaiverEntry& entry = waiver.entry;
    const auto report = [&](const Rule& rule, std::string_view what) {
      const std::string_view print = entry.fingerprint;
      findings.emplace_back(rule, entry.location, fmt::format("the waiver {} {}", print, what))
          .identity = print;
    };
    if (waiver.expired) {
      report(kWaiverExpired, fmt::format("expired on {}", entry.expires->to_string()));
    } else if (!waiver.used) {
      report(kWaiverStale, "matches no finding; remove it");
    } else if (!waiver.unfounded.empty()) {
      report(kWaiverUnfounded, "cites a promise, but " + waiver.unfounded);
    }
  }
  return findings;
}

}  // namespace semproof::policy
