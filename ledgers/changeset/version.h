#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "validator/finding/grades.h"

namespace semproof::changeset {

/// A semantic version. Build metadata is read and dropped, since it takes no part in the order.
struct Version {
  std::uint64_t major = 0;
  std::uint64_t minor = 0;
  std::uint64_t patch = 0;
  std::vector<std::string> prerelease;

  /// Reads `1.2.3`, `v1.2.3` or `1.2.3-beta.1+build`.
  static std::optional<Version> parse(std::string_view text);
  /// Also reads `2` and `2.1`, which API descriptions often have, as `2.0.0` and `2.1.0`.
  static std::optional<Version> parse_loosely(std::string_view text);

  [[nodiscard]] std::string to_string() const;
  /// The next release at this level. A prerelease that already stands for one just loses its tag.
  [[nodiscard]] Version bumped(Level level) const;

  friend bool operator==(const Version&, const Version&) = default;
  friend std::strong_ordering operator<=>(const Version& left, const Version& right);
};

/// The level that going from one version to the other announces; none unless it goes up. Between
/// prereleases of 2.0.0, and from them to 2.0.0, that is major.
Level level_between(const Version& before, const Version& after);

/// A decimal number without leading zeros, of at most 15 digits.
std::optional<std::uint64_t> parse_version_number(std::string_view text);

}  // namespace semproof::changeset
