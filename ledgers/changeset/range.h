#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "ledgers/changeset/version.h"

namespace semproof::changeset {

/// The versions that a dependency in package.json allows, in npm's notation.
class Range {
 public:
  /// Reads `^1.2.3`, `~1.2`, `1.x`, `>=1 <3`, `1.0 - 2.0` and their unions with `||`. Nothing for
  /// a tag, a URL or a protocol.
  static std::optional<Range> parse(std::string_view text);

  /// A prerelease is allowed only by a range that names a prerelease of the same release.
  [[nodiscard]] bool allows(const Version& version) const;

  enum class Relation : std::uint8_t { kBelow, kAtMost, kAtLeast, kAbove };
  struct Bound {
    Relation relation;
    Version version;
  };

  /// A version is allowed if it keeps all the bounds of one of these.
  [[nodiscard]] const std::vector<std::vector<Bound>>& alternatives() const {
    return alternatives_;
  }

 private:
  std::vector<std::vector<Bound>> alternatives_;
};

}  // namespace semproof::changeset
