#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "validator/base/file.h"

// Paths use `/`. What touches the disk throws `InputError`, with the path and the cause.

namespace semproof {

/// `folder/name`; just `name` if that is absolute or `folder` is "" or ".".
std::string join_path(std::string_view folder, std::string_view name);
/// Without `.`, inner `..`, doubled and final slashes; "." if nothing is left. Ignores the disk.
std::string normalise_path(std::string_view path);
/// Normalised, from the current folder.
std::string absolute_path(std::string_view path);
/// Absolute, with symbolic links resolved as far as the path exists.
std::string real_path(std::string_view path);
/// The way from the folder `base` to `path`; "." if they are the same.
std::string relative_path(std::string_view path, std::string_view base);
/// "a" for "a/b", "" for "b", "/" for "/b".
std::string parent_path(std::string_view path);
/// "b.json" for "a/b.json".
std::string file_name(std::string_view path);
/// Whether `path` is `folder` or below it. Both are normalised; "" and "." hold any relative path
/// that does not climb out.
bool is_within(std::string_view path, std::string_view folder);
std::string current_folder();
/// The real path of the nearest folder, from `start` upwards, that has an entry of this name.
std::optional<std::string> nearest_folder_with(std::string_view name, std::string_view start = ".");

/// Replaces the file in one step, or leaves it as it was. Creates missing folders, keeps the
/// file's permissions, and writes through a symbolic link.
void write_file_atomically(const std::string& path, std::string_view content);
/// The same for a new file. False, with nothing written, if the path is taken.
bool create_file_atomically(const std::string& path, std::string_view content);
bool is_executable(const std::string& path);
void create_folders(const std::string& path);
/// False if there was no such file.
bool remove_file(const std::string& path);

/// The files below `folder` at any depth, relative to it and sorted. Links to files count. Links to
/// folders, and folders named `.git` or `node_modules`, are not entered.
std::vector<std::string> list_files(const std::string& folder);
/// The names directly in `folder`, of every kind, sorted.
std::vector<std::string> list_folder(const std::string& folder);

/// A new private folder, removed with its content on destruction.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Writes a file at a relative path, and returns its full path.
  std::string write(std::string_view name, std::string_view content);

 private:
  std::string path_;
};

}  // namespace semproof
