#pragma once

#include <vector>

#include "gates/policy/terms.h"
#include "ledgers/changeset/changeset.h"

namespace semproof::policy {

/// The changesets that a branch adds or edits.
struct BranchChangesets {
  std::vector<changeset::Changeset> changesets;
  /// What is wrong with them, less what was wrong at the merge base already.
  std::vector<Finding> findings;
  /// Whether the branch turns pending changesets into versions, as a release branch does.
  bool releases = false;
};

BranchChangesets read_branch_changesets(const Evidence& evidence, const Terms& terms);

/// For a release: all that wait for it, with the faults that would stop `changeset version`.
BranchChangesets read_pending_changesets(const Evidence& evidence);

/// Whether the claim of a breaking changeset's migration marker holds.
std::vector<Finding> check_marker(const changeset::Changeset& changeset, const Evidence& evidence);

}  // namespace semproof::policy
