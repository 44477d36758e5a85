#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace semproof {

/// In rising order. An error fails its gate.
enum class Severity : std::uint8_t { kNote, kWarning, kError };

/// A semver level, in rising order.
enum class Level : std::uint8_t { kNone, kPatch, kMinor, kMajor };

/// What a change does to a contract.
enum class Effect : std::uint8_t {
  kNarrowing,
  kWidening,
  kSemantic,  ///< The same shape with another meaning.
  kRestored,  ///< A declared invariant holds again.
  kCosmetic,
  kUndecided,
};

/// Who writes the documents that a contract describes: its clients, its owner, or both.
enum class Role : std::uint8_t { kInput, kOutput, kBoth };

/// The words that reports and configuration use.
std::string_view to_string(Severity severity);
std::string_view to_string(Level level);
std::string_view to_string(Effect effect);
std::string_view to_string(Role role);

std::optional<Severity> parse_severity(std::string_view word);
std::optional<Level> parse_level(std::string_view word);
std::optional<Effect> parse_effect(std::string_view word);
std::optional<Role> parse_role(std::string_view word);

}  // namespace semproof
