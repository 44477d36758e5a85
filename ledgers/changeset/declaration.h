#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The one-line statements that a changeset or a pull request makes about its change:
//
//     Contract: widening | narrowing | both | none
//     Clause-②: yes | no, perhaps followed by (widening) or (narrowing)
//     Metadata-protocol: added | narrowed | semantic | none

namespace semproof::changeset {

inline constexpr std::string_view kContractKey = "Contract";
inline constexpr std::string_view kClauseKey = "Clause-②";
inline constexpr std::string_view kProtocolKey = "Metadata-protocol";

enum class Reading : std::uint8_t {
  kAbsent,
  kNearMiss,   ///< Something resembles the line, but declares nothing.
  kMalformed,  ///< The key is right and its value is not.
  kDeclared,
};

/// What happens to the things that an author can write, in rising rank.
enum class ProtocolKind : std::uint8_t { kNone, kAdded, kSemantic, kNarrowed };

struct Direction {
  bool widens = false;
  bool narrows = false;

  Direction& operator|=(Direction other) {
    widens = widens || other.widens;
    narrows = narrows || other.narrows;
    return *this;
  }
  friend bool operator==(Direction, Direction) = default;
};

/// How one key was read. Only kDeclared says anything about the change: absent never means no.
struct Line {
  std::string_view key;
  Reading reading = Reading::kAbsent;
  std::uint32_t number = 0;
  std::string text;
  std::string_view fault;  ///< Why it is malformed or a near miss.

  [[nodiscard]] bool declared() const { return reading == Reading::kDeclared; }
};

struct DirectionLine : Line {
  Direction direction;
};

struct ProtocolLine : Line {
  ProtocolKind kind = ProtocolKind::kNone;
};

struct Declarations {
  DirectionLine contract;
  DirectionLine clause;
  ProtocolLine protocol;

  /// What `contract` and `clause` say together; nothing if neither is declared.
  [[nodiscard]] std::optional<Direction> direction() const;
};

/// Reads Markdown whose first line has the number `first_line`. For each key, the first line that
/// has it and does not merely describe it decides. A `Contract:` followed by prose is no such line.
Declarations read_declarations(std::string_view text, std::uint32_t first_line = 1);

/// Whole lines, as `read_declarations` reads them back.
std::string contract_line(Direction direction);
std::string clause_line(Direction direction);
std::string protocol_line(ProtocolKind kind);

std::string_view to_string(Reading reading);
std::string_view to_string(ProtocolKind kind);
/// "widening", "narrowing", "both" or "none".
std::string_view to_string(Direction direction);

}  // namespace semproof::changeset
