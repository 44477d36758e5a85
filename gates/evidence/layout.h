#pragma once

#include <map>
#include <string>
#include <vector>

#include "gates/config/branch.h"
#include "gates/contracts/selection.h"
#include "gates/packages/workspace.h"

namespace semproof::evidence {

using contracts::PackagePair;
using contracts::PathPair;

/// Which package each file belongs to, and which old file each new one continues. A package is
/// known by its name, so the files of one whose folder moved are paired across the move.
class Layout {
 public:
  /// All three must outlive it.
  Layout(const Branch& branch, const changeset::Workspace& old_workspace,
         const changeset::Workspace& workspace);

  /// Every file of either side, in order of name.
  [[nodiscard]] const std::vector<PathPair>& files() const { return files_; }
  /// Those of which either path starts with `prefix`.
  [[nodiscard]] std::vector<PathPair> files_from(const std::string& prefix) const;

  /// The members of either workspace and a root that is published, in order of name.
  [[nodiscard]] std::vector<PackagePair> members() const;
  [[nodiscard]] bool is_public(const std::string& name) const;
  /// Whether some file may have changed hands.
  [[nodiscard]] bool is_reshaped() const { return is_reshaped_; }

  // Each gives null outside all packages. A package.json that cannot be read counts as none.
  [[nodiscard]] const changeset::Package* old_owner(const std::string& path) const;
  [[nodiscard]] const changeset::Package* new_owner(const std::string& path) const;
  /// The new owner, or the old one for a file that is gone.
  [[nodiscard]] const changeset::Package* owner(const std::string& path) const;
  /// The folder of the member that owns a file; the project's for any other file.
  [[nodiscard]] std::string member_folder(const std::string& path) const;

 private:
  void find_moved_packages();
  void find_moved_descriptions();
  void pair_moved_files();

  const Branch& branch_;
  const changeset::Workspace& old_workspace_;
  const changeset::Workspace& workspace_;
  bool is_reshaped_ = false;
  std::vector<PathPair> files_;
  std::map<std::string, std::string> new_path_of_;
  std::map<std::string, std::string> old_path_of_;
};

}  // namespace semproof::evidence
