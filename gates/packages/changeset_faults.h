#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gates/config/sections/conventions.h"
#include "gates/packages/workspace.h"
#include "ledgers/changeset/changeset.h"

namespace semproof::changeset {

/// The changeset, or nothing and a finding that says why it cannot be read.
std::optional<Changeset> read_or_report(std::string_view text, const std::string& file,
                                        Edition edition, std::vector<Finding>& findings);

/// The changesets that wait for release, those in .changeset/pre/ too. Each unreadable one gives a
/// finding instead.
std::vector<Changeset> read_pending(const FileTree& tree, const Workspace& workspace,
                                    std::vector<Finding>& findings);

// Each finding below has an `identity`, by which it is known again in another version of the file.

/// Lines that are malformed, nearly right, at odds with each other, or missing though required.
std::vector<Finding> lint_declarations(const Declarations& declarations, const std::string& file,
                                       const Conventions& conventions);
/// All that can be told from one changeset's text.
std::vector<Finding> lint_changeset(const Changeset& changeset, const Conventions& conventions);
/// Names that are no member of the workspace, or that the Changesets tool refuses together.
std::vector<Finding> lint_names(const Changeset& changeset, const Workspace& workspace);

/// How to write a migration marker, for hints.
inline constexpr std::string_view kMarkerForms =
    "add one of:\n"
    "<!-- migration: registered ID -->\n"
    "<!-- migration: not-required (CATEGORY) A reason of at least forty characters. -->";

}  // namespace semproof::changeset
