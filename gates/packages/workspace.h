#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gates/config/config.h"
#include "gates/workspace/file_tree.h"
#include "ledgers/changeset/package.h"
#include "ledgers/changeset/release_plan.h"
#include "validator/base/error.h"
#include "validator/finding/finding.h"

namespace semproof::changeset {

inline constexpr std::string_view kChangesetFolder = ".changeset";

/// The packages of one state of a repository, and how they are released.
struct Workspace {
  std::string folder;  ///< Where `.changeset` is or would be; empty for the tree's root.
  bool uses_changesets = false;
  /// What a changeset may name: the members of an npm, Yarn, pnpm or Lerna workspace (without one,
  /// every named package.json that is not just a part of the package around it), and the `packages`
  /// of semproof.yaml.
  std::vector<Package> packages;
  /// Other named package.json files, such as the workspace's own.
  std::vector<Package> outsiders;
  Settings settings;
  /// What is wrong with the groups in .changeset/config.json.
  std::vector<Finding> findings;
  /// By folder, the package.json files outside the workspace that could not be read.
  std::map<std::string, InputError> unreadable;

  /// A member or an outsider; nullptr if there is none.
  [[nodiscard]] const Package* find(std::string_view name) const;
  [[nodiscard]] bool is_member(std::string_view name) const;
  /// The nearest member that holds a path, else the nearest outsider, else nullptr. A private
  /// package yields to a public one around it that publishes the path. Throws the
  /// `InputError` of an unreadable package.json that is nearer still.
  [[nodiscard]] const Package* owner(std::string_view path) const;
  /// The member that a change to this path makes a changed one, by `changedFilePatterns`.
  [[nodiscard]] const Package* changed_by(std::string_view path) const;
  /// Whether a path of the tree is a changeset that waits for release.
  [[nodiscard]] bool is_pending(std::string_view path) const;
  /// Whether it is one that a prerelease has moved to `.changeset/pre/`.
  [[nodiscard]] bool is_prereleased(std::string_view path) const;
};

/// Reads the workspace around `folder`: that of the nearest `.changeset` or workspace definition
/// at or above it. Without one, that of the only `.changeset` below it, such as `js/.changeset` in
/// a repository of several languages. `config` is named by its path in the tree. Throws
/// `InputError` for a member's package.json, or a settings file, that cannot be read.
Workspace read_workspace(const FileTree& tree, std::string_view folder, const Config& config);

/// The `folder` of what `read_workspace` would read.
std::string workspace_folder(const FileTree& tree, const std::string& start);

/// Where a command is to look, from `root`: in the folder of semproof.yaml, or else at the nearest
/// `.changeset` above the current folder, or else at the root.
std::string project_folder(const std::string& root, const Config& config);

/// Whether a change to this file can change what `read_workspace` returns, semproof.yaml aside.
bool shapes_workspace(std::string_view path);

/// Fills `settings` and `findings`, once the packages are known.
void read_settings(const FileTree& tree, const Config& own, Workspace& workspace);

}  // namespace semproof::changeset
