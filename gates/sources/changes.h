#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gates/sources/dependency_changes.h"
#include "gates/workspace/file_tree.h"

namespace semproof::sources {

/// What differs between two trees. Safe from many threads.
class Changes {
 public:
  /// Compares files as they are asked about.
  Changes(FileTreePtr before, FileTreePtr after);
  /// For trees whose differences git has listed. A changed submodule stands for all files in it.
  Changes(FileTreePtr before, FileTreePtr after, std::vector<std::string> paths,
          std::vector<std::string> submodules);

  /// The files that have other bytes in the other tree, or are in only one; sorted.
  [[nodiscard]] const std::vector<std::string>& paths() const;
  /// Whether `path` is one of them, or leads into a submodule that changed.
  [[nodiscard]] bool has(const std::string& path) const;
  /// The changed submodule that `path` leads into on either side, if any.
  [[nodiscard]] std::optional<std::string> submodule_of(const std::string& path) const;
  [[nodiscard]] const std::vector<std::string>& submodules() const { return submodules_; }
  /// The npm packages of which the new tree asks for, or locks, another version.
  [[nodiscard]] const DependencyChanges& dependencies() const;

  /// Whether `has` answers without reading a file.
  [[nodiscard]] bool is_listed() const { return is_listed_; }

 private:
  [[nodiscard]] bool differs(const std::string& path) const;

  FileTreePtr before_;
  FileTreePtr after_;
  std::vector<std::string> submodules_;
  bool is_listed_ = false;
  mutable std::mutex mutex_;
  mutable std::map<std::string, bool> differs_;  ///< The files whose bytes were compared.
  mutable std::once_flag compared_;
  mutable std::vector<std::string> paths_;
  mutable std::once_flag read_dependencies_;
  mutable DependencyChanges dependencies_;
};

/// Says that a contract lies in a submodule that changed, and cannot be read on both sides.
NotMeasured unread_submodule(const std::string& folder);

}  // namespace semproof::sources
