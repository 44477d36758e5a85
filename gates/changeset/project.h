#pragma once

#include <optional>
#include <string>

#include "gates/config/config.h"

namespace semproof::changeset {

/// Where a command is to look, in a tree of files whose root is a folder on disk.
struct Project {
  /// That of semproof.yaml, or else the nearest `.changeset` above the current folder, or the root.
  std::string folder;
  /// Named by its path from the root. One from outside the root is read as if it lay there.
  Config config;

  /// `root` is the current folder or one above it; `config_path` is `--config`.
  static Project find(const std::string& root, const std::optional<std::string>& config_path);
};

/// The root of the git repository around the current folder or, without one, of the workspace.
std::string find_root_folder();

}  // namespace semproof::changeset
