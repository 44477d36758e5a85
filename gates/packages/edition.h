#pragma once

#include <string>

#include "gates/config/config.h"
#include "gates/workspace/file_tree.h"
#include "ledgers/changeset/edition.h"

namespace semproof::changeset {

/// The version of Changesets that the project in `folder` asks for. The first of these decides:
/// `changesets.version` in semproof.yaml, the dependency on @changesets/cli (through a pnpm, Yarn
/// or Bun catalog, and the lock file where the range is open), the `$schema` of
/// .changeset/config.json. A project that does not say is on 2.
///
/// Throws `InputError` for a major that is neither 2 nor 3.
Edition read_edition(const FileTree& tree, const std::string& folder, const Config& config);

}  // namespace semproof::changeset
