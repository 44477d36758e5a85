#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ledgers/changeset/declaration.h"
#include "ledgers/changeset/edition.h"
#include "ledgers/changeset/migration.h"
#include "validator/base/location.h"
#include "validator/finding/grades.h"

namespace semproof::changeset {

inline constexpr std::size_t kMaxChangesetBytes = std::size_t{1} << 20U;

/// One entry of the front matter.
struct Bump {
  std::string package;
  Level level = Level::kNone;
  Position position{};
};

/// One Markdown file of the Changesets tool.
struct Changeset {
  std::string file;
  std::vector<Bump> bumps;
  std::string body;
  std::uint32_t body_line = 1;
  bool has_preamble = false;  ///< Text stands before the front matter, and is lost on release.
  Declarations declarations;
  std::vector<MigrationMarker> markers;

  /// The file's name without `.md`; `pre/NAME` for one in .changeset/pre/.
  [[nodiscard]] std::string id() const;
  /// The first line of the body that is not blank.
  [[nodiscard]] std::string_view summary() const;
  [[nodiscard]] const Bump* find(std::string_view package) const;
  /// Each way in which the changeset calls itself breaking, in a few words; empty if it does not.
  [[nodiscard]] std::vector<std::string> breaking_signs() const;
  [[nodiscard]] Location locate(std::uint32_t line) const { return {file, {line, 1}, {}}; }
};

/// Reads what the Changesets tool reads, and throws `InputError` with the line for what it refuses.
Changeset read_changeset(std::string_view text, std::string file, Edition edition = Edition::kTwo);

/// The text of a changeset file.
std::string write_changeset(std::span<const Bump> bumps, std::string_view body);

/// Whether the tool takes a file of this name, in its folder, for a changeset.
bool is_changeset_name(std::string_view name, Edition edition);

}  // namespace semproof::changeset
