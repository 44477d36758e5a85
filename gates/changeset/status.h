#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gates/changeset/workspace.h"
#include "gates/report/report.h"
#include "ledgers/changeset/changeset.h"

namespace semproof::changeset {

/// The changesets that wait for release. Each unreadable one gives a finding instead.
std::vector<Changeset> read_pending(const FileTree& tree, const Workspace& workspace,
                                    std::vector<Finding>& findings);

/// `changeset status`: the next version of each package that the pending changesets release. It
/// fails where `changeset version` would.
Report status(const FileTree& tree, const Workspace& workspace);

/// The same, for the files on disk around the current folder. `config_path` is `--config`.
Report status(const std::optional<std::string>& config_path);

}  // namespace semproof::changeset
