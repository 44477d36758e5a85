#include "validator/finding/finding.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <utility>

#include "validator/document/hash.h"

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

/// Keeps the first mention of each place, and none of the finding's own.
void drop_repeated_places(Finding& finding) {
  std::vector<const Place*> sorted;
  sorted.reserve(finding.places.size());
  for (const Place& place : finding.places) {
    sorted.push_back(&place);
  }
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const Place* left, const Place* right) { return *left < *right; });
  const Place own{finding.location, finding.subject};
  std::vector<bool> repeated(sorted.size());
  for (std::size_t rank = 0; rank < sorted.size(); ++rank) {
    repeated[sorted[rank] - finding.places.data()] =
        *sorted[rank] == own || (rank > 0 && *sorted[rank] == *sorted[rank - 1]);
  }
  std::vector<Place> kept;
  for (std::size_t index = 0; index < repeated.size(); ++index) {
    if (!repeated[index]) {
      kept.push_back(std::move(finding.places[index]));
    }
  }
  finding.places = std::move(kept);
}

}  // namespace

Finding::Finding(const Rule& broken, Location where, std::string text)
    : rule(&broken),
      severity(broken.severity),
      location(std::move(where)),
      message(std::move(text)) {}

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
  std::vector<Finding> grouped;
  std::unordered_map<std::string, std::size_t> first_of_cause;
  for (Finding& finding : findings) {
    if (!finding.identity.empty()) {
      const auto [entry, is_new] = first_of_cause.try_emplace(cause_key(finding), grouped.size());
      if (!is_new) {
        std::vector<Place>& places = grouped[entry->second].places;
        places.push_back({std::move(finding.location), std::move(finding.subject)});
        std::move(finding.places.begin(), finding.places.end(), std::back_inserter(places));
        continue;
      }
    }
    grouped.push_back(std::move(finding));
  }
  for (Finding& finding : grouped) {
    drop_repeated_places(finding);
  }
  findings = std::move(grouped);
}

}  // namespace semproof
