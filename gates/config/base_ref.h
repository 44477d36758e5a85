#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gates/workspace/git.h"

// What git and the CI service say about the branch that a change is bound for. None of it comes
// from the change's own files.

namespace semproof {

/// The base of the pull request, or merge queue entry, that GitHub or GitLab is building.
std::optional<std::string> base_from_ci(const GitRepository& repository);

/// `origin/HEAD`, else main, master, trunk or develop, each on `origin` first. `head` is what
/// is being judged: "HEAD", or a commit.
std::optional<std::string> default_branch(const GitRepository& repository, const std::string& head);

/// Whether `ref` names a branch, here or on a remote, and another one than that at `head`.
bool is_other_branch(const GitRepository& repository, const std::string& ref,
                     const std::string& head);

}  // namespace semproof
