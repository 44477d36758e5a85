#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The statement with which a breaking changeset says how users get across the break:
//
//     <!-- migration: registered ID[, ID...] -->
//     <!-- migration: not-required (CATEGORY [OPERAND, ...]) REASON -->
//
// `adr-0087:` is another name for `migration:`.

namespace semproof::changeset {

inline constexpr std::size_t kMinReasonLength = 40;

enum class Disposition : std::uint8_t {
  kRegistered,
  kAlreadyRegistered,
  kUnpublished,
  kNoMigrationPrescription,
  kRuntimeInterfaceOnly,
  kTypeSurfaceOnly,
  kRuntimeExportRetired,
};

std::string_view to_string(Disposition disposition);

struct MigrationMarker {
  std::uint32_t line = 0;
  Disposition disposition = Disposition::kRegistered;
  std::vector<std::string> operands;  ///< Migration ids, or `place#Name`.
  std::string reason;
  std::string fault;  ///< Why the marker cannot be read; empty if it can.
};

/// Every marker of a body, except those that it quotes in a code span.
std::vector<MigrationMarker> read_migration_markers(std::string_view body,
                                                    std::uint32_t first_line = 1);

/// The first line on which a body seems to tell users what to rewrite, or 0. It looks for a
/// `FROM → TO` label, and for pairs of code (around an arrow, or in a table) where the text speaks
/// of migrating, renaming, rewriting or upgrading, or the columns are named old and new.
std::uint32_t find_rewrite_instructions(std::string_view body, std::uint32_t first_line = 1);

}  // namespace semproof::changeset
