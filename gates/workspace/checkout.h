#pragma once

#include <string>
#include <string_view>

#include "gates/workspace/git.h"

// Copies of a repository's files, in which a command can run without touching the user's. Each
// fills an empty folder, and keeps permissions and symbolic links.

namespace semproof {

void copy_commit(const GitRepository& repository, std::string_view commit,
                 const std::string& folder);
void copy_index(const GitRepository& repository, const std::string& folder);
/// What is tracked, or untracked and not ignored.
void copy_work_tree(const GitRepository& repository, const std::string& folder);

/// Writes files and links from their blobs, as `git checkout` would.
void check_out(const GitRepository& repository, const std::vector<TreeEntry>& entries,
               const std::string& folder);
/// Copies one file or link of the work tree. False if it is not on disk.
bool copy_from_disk(const GitRepository& repository, const std::string& path,
                    const std::string& folder);

/// The last lines of a command's output, for a message.
std::string tail_of(std::string_view log);

}  // namespace semproof
