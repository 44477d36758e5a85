#pragma once

// Which modules are loaded for a contract, and where the workspace's packages lead.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gates/workspace/file_tree.h"

namespace semproof::contracts::zod {

/// A module whose exports are a contract.
struct Entry {
  std::string name;  ///< The same on both sides: "src/schemas.ts", or "@scope/lib/data".
  /// A source file. With `folder`, the target of an entry point, which the child traces back.
  std::string file;
  std::optional<std::string> folder{};
};

/// A key of `exports`, and the target that a bundler for Node would take.
struct Route {
  std::string key;
  std::string target;
};

bool is_script(std::string_view path);

/// The routes of the package in `folder`, the most specific first. None if its package.json cannot
/// be read.
std::vector<Route> routes_of(const FileTree& tree, const std::string& folder);

/// An entry for each script that can be imported from the package in `folder`.
std::vector<Entry> entries_of(const FileTree& tree, const std::string& folder,
                              const std::string& name);

}  // namespace semproof::contracts::zod
