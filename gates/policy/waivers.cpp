#include "gates/policy/waivers.h"

#include <fmt/core.h>

#include "gates/policy/rules.h"
#include "validator/base/text.h"

namespace semproof::policy {

Waivers::Waivers(const Branch& branch, Date today) : branch_(branch) {
  for (const Value& entry : branch.config.section("waivers").items()) {
    Waiver& waiver = waivers_.emplace_back(Waiver{&entry});
    waiver.expired = Date::parse(entry["expires"].as_string()).value_or(today) < today;
    const std::string_view promise = entry["promise"].as_string();
    if (!promise.empty() && !contains(promise, "://") &&
        !branch.before->exists(branch.config.resolve(promise.substr(0, promise.find('#'))))) {
      waiver.unfounded = fmt::format("the merge base has no {}", promise);
    }
  }
}

void Waivers::apply(std::vector<Finding>& findings) {
  for (std::size_t index = 0; index < findings.size() && !waivers_.empty(); ++index) {
    Finding& finding = findings[index];
    const std::string print = fingerprint(finding);
    for (Waiver& waiver : waivers_) {
      const Value& entry = *waiver.entry;
      if (entry["fingerprint"].as_string() != print) {
        continue;
      }
      waiver.used = true;
      const std::string_view promise = entry["promise"].as_string();
      if (!promise.empty() && finding.effect != Effect::kWidening) {
        waiver.unfounded = "its finding is no widening";
      }
      if (waiver.expired || !waiver.unfounded.empty()) {
        continue;
      }
      finding.waiver = entry["reason"].as_string();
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
    const Value& entry = *waiver.entry;
    const auto report = [&](const Rule& rule, std::string_view what) {
      const std::string_view print = entry["fingerprint"].as_string();
      findings
          .emplace_back(rule, branch_.config.locate(entry),
                        fmt::format("the waiver {} {}", print, what))
          .identity = print;
    };
    if (waiver.expired) {
      report(kWaiverExpired, fmt::format("expired on {}", entry["expires"].as_string()));
    } else if (!waiver.used) {
      report(kWaiverStale, "matches no finding; remove it");
    } else if (!waiver.unfounded.empty()) {
      report(kWaiverUnfounded, "cites a promise, but " + waiver.unfounded);
    }
  }
  return findings;
}

}  // namespace semproof::policy
