// A range is a union of intervals. So the lowest version that one range allows and another refuses
// is the lowest version of all, or a bound of one of the two, or the version that follows a bound.
// Trying those few decides the question for all versions.

#include "ledgers/manifest/requirements.h"

#include <algorithm>
#include <tuple>

#include "validator/base/sequence.h"

namespace semproof::manifest {
namespace {

using changeset::Range;
using changeset::Version;

void append_neighbours(const Version& bound, std::vector<Version>& versions) {
  const Version release{bound.major, bound.minor, bound.patch};
  versions.push_back(release);
  versions.push_back({bound.major, bound.minor, bound.patch + 1});
  if (!bound.prerelease.empty()) {
    // The prereleases of a release count only where a bound names one, and they start at `-0`.
    versions.push_back({bound.major, bound.minor, bound.patch, {"0"}});
    versions.push_back(bound);
    versions.push_back(bound);
    versions.back().prerelease.emplace_back("0");
  }
  // Not needed for the proof: for a new `>=18`, 17.0.0 is a better witness than 0.0.0.
  if (bound.major > 0) {
    versions.push_back({bound.major - 1, 0, 0});
  }
}

bool is_better_witness(const Version& left, const Version& right) {
  const auto rank = [](const Version& version) {
    return std::tuple<bool, bool, const Version&>(!version.prerelease.empty(), version == Version{},
                                                  version);
  };
  return rank(left) < rank(right);
}

}  // namespace

std::optional<Version> version_only_in(const Range& range, const Range& other) {
  std::vector<Version> candidates{Version{}};
  for (const Range* each : {&range, &other}) {
    for (const std::vector<Range::Bound>& bounds : each->alternatives()) {
      for (const Range::Bound& bound : bounds) {
        append_neighbours(bound.version, candidates);
      }
    }
  }
  std::sort(candidates.begin(), candidates.end(), is_better_witness);
  const Version* found = first_of(candidates, [&](const Version& version) {
    return range.allows(version) && !other.allows(version);
  });
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

bool allows_platform(const PlatformList& list, const std::string& platform) {
  if (list == PlatformList{"any"}) {
    return true;
  }
  return !holds(list, "!" + platform) &&
         (holds(list, platform) ||
          all_of(list, [](const std::string& entry) { return entry.starts_with('!'); }));
}

std::optional<std::string> platform_only_in(const PlatformList& list, const PlatformList& other,
                                            const std::vector<std::string>& known) {
  std::vector<std::string> candidates = known;
  for (const PlatformList* each : {&list, &other}) {
    for (const std::string& entry : *each) {
      if (entry != "any") {
        candidates.push_back(entry.substr(entry.starts_with('!') ? 1 : 0));
      }
    }
  }
  const std::string* found = first_of(candidates, [&](const std::string& platform) {
    return allows_platform(list, platform) && !allows_platform(other, platform);
  });
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

}  // namespace semproof::manifest
