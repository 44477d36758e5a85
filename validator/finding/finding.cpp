#include "validator/finding/finding.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <utility>

#include "validator/base/hash.h"
#include "validator/base/sequence.h"

namespace semproof {
namespace {

constexpr std::size_t kFingerprintDigits = 12;

std::uint64_t hash_place(const Location& location) {
  return hash_combine(hash_bytes(location.file), hash_bytes(location.pointer));
}

std::string cause_key(const Finding& finding) {
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", finding.rule->id,
                     to_string(finding.severity), finding.effect ? to_string(*finding.effect) : "",
                     to_string(finding.level), finding.breaking, finding.package, finding.waiver,
                     finding.identity);
}

/// Keeps each place once, in order, and none of the finding's own.
void drop_repeated_places(Finding& finding) {
  sort_distinct(finding.places);
  std::erase(finding.places, Place{finding.location, finding.subject});
}

}  // namespace

Finding::Finding(const Rule& broken, Location where, std::string text)
    : rule(&broken),
      severity(broken.severity),
      location(std::move(where)),
      message(std::move(text)) {}

Finding change_finding(const Rule& rule, Location where, std::string message, Effect effect,
                       Level level) {
  Finding finding(rule, std::move(where), std::move(message));
  finding.effect = effect;
  finding.level = level;
  finding.breaking = level == Level::kMajor;
  finding.severity = finding.breaking ? Severity::kError : Severity::kNote;
  return finding;
}

std::string fingerprint(const Finding& finding) {
  std::vector<std::uint64_t> places{hash_place(finding.location)};
  for (const Place& place : finding.places) {
    places.push_back(hash_place(place.location));
  }
  std::sort(places.begin(), places.end());
  places.erase(std::unique(places.begin(), places.end()), places.end());

  // Without an identity, only the subject tells two findings at one place apart.
  std::uint64_t hash =
      hash_combine(hash_bytes(finding.rule->id),
                   hash_bytes(finding.identity.empty() ? finding.subject : finding.identity));
  for (const std::uint64_t place : places) {
    hash = hash_combine(hash, place);
  }
  return to_hex(hash).substr(0, kFingerprintDigits);
}

void group_repeats(std::vector<Finding>& findings) {
  std::size_t kept = 0;
  std::unordered_map<std::string, std::size_t> first_of_cause(findings.size());
  for (Finding& finding : findings) {
    if (!finding.identity.empty()) {
      const auto [entry, is_new] = first_of_cause.try_emplace(cause_key(finding), kept);
      if (!is_new) {
        std::vector<Place>& places = findings[entry->second].places;
        places.push_back({std::move(finding.location), std::move(finding.subject)});
        std::move(finding.places.begin(), finding.places.end(), std::back_inserter(places));
        continue;
      }
    }
    if (Finding& place = findings[kept++]; &place != &finding) {
      place = std::move(finding);
    }
  }
  findings.erase(findings.begin() + static_cast<std::ptrdiff_t>(kept), findings.end());
  for (Finding& finding : findings) {
    drop_repeated_places(finding);
  }
}

}  // namespace semproof
