#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ledgers/changeset/edition.h"

namespace semproof {
class Setting;
}

namespace semproof::changeset {

/// How a change becomes a level.
enum class Policy : std::uint8_t {
  kSemver,        ///< Breaking is major, and minor below 1.0.0.
  kLaunchWindow,  ///< Breaking is minor, and major is refused.
  kProtocolKind,  ///< Minor for a change to what authors write, and patch for anything else.
};

std::string_view to_string(Policy policy);

/// When a changeset is needed, from least to most often.
enum class Presence : std::uint8_t { kContracts, kPackages, kAlways };

/// How a repository's changes reach its users.
enum class Delivery : std::uint8_t {
  kReleases,  ///< Under version numbers, which must tell the truth.
  kService,   ///< By deployment. No number warns anybody, so nothing may break.
};

/// What a team asks of its changesets: semproof.yaml's `policy` and `changesets`, over the
/// defaults of its `preset`.
struct Conventions {
  Delivery delivery = Delivery::kReleases;
  std::optional<Edition> edition{};  ///< In place of the one that package.json asks for.
  Policy policy = Policy::kSemver;
  Presence presence = Presence::kContracts;
  bool needs_contract_line = false;
  bool needs_clause_line = false;
  bool needs_protocol_line = false;
  bool needs_migration = false;
  bool refuses_overstating = false;
  bool refuses_major = false;
  bool refuses_empty = false;
  bool lockstep = false;
  std::vector<std::string> registry;  ///< Files, folders or globs, resolved like `Config::file`.

  static Conventions read(const Setting& file);
  friend bool operator==(const Conventions&, const Conventions&) = default;
};

}  // namespace semproof::changeset
