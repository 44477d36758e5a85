#pragma once

#include <map>
#include <set>
#include <string>

#include "gates/workspace/git.h"

namespace semproof::dispatch {

/// The content of a work tree, committed or not. Run records and reports that lie in it untracked
/// are no part of it.
struct TreeState {
  std::map<std::string, std::string> ids;  ///< Git's id of each file's content.
  std::set<std::string> untracked;

  static TreeState of(const GitRepository& repository);

  /// Equal for equal paths and contents, apart from those in `left_out`.
  [[nodiscard]] std::string digest(const std::set<std::string>& left_out = {}) const;
};

}  // namespace semproof::dispatch
