#pragma once

// The range in a package.json is not always the one that users get, nor always its author's work.

#include <string>

#include "gates/contracts/manifest/manifest_pair.h"

namespace semproof::contracts {

/// The catalogs that a file of pnpm, Yarn or Bun defines, by name; the unnamed one is `default`.
/// Null for any other file, and for one that is absent or broken.
Value catalogs_in(const FileTree& tree, const std::string& path);

/// The range on `dependency` that `written` stands for on one side: `catalog:` is looked up,
/// and `workspace:^` gets the sibling's version. That is the new version on both sides, so that a
/// sibling's release is no change. What cannot be filled in is returned as it is.
std::string published_range(const ManifestPair& pair, const ManifestSide& side,
                            const std::string& dependency, std::string_view written);

/// Whether `dependency` is a sibling in the workspace, and the release tool has turned the one
/// range on it into the other, or will write the other's place at the next release.
bool is_release_tools_change(const ManifestPair& pair, const std::string& dependency,
                             std::string_view before, std::string_view after);

}  // namespace semproof::contracts
