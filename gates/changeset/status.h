#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gates/packages/workspace.h"
#include "gates/report/report.h"
#include "ledgers/changeset/changeset.h"

namespace semproof::changeset {

/// `changeset status`: the next version of each package that the pending changesets release. It
/// fails where `changeset version` would.
Report status(const FileTree& tree, const Workspace& workspace);

/// The same, for the files on disk around the current folder. `config_path` is `--config`.
Report status(const std::optional<std::string>& config_path);

}  // namespace semproof::changeset
