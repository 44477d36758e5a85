// The part of GitRepository that lists trees and their differences.

#include <algorithm>
#include <filesystem>
#include <set>

#include "gates/workspace/files.h"
#include "gates/workspace/git.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof {
namespace {

namespace fs = std::filesystem;

/// Under `-z`, git ends each record with a zero byte and quotes no name.
std::vector<std::string_view> records_of(std::string_view output) {
  std::vector<std::string_view> records = split(output, '\0');
  records.pop_back();
  return records;
}

template <typename T>
void sort_by_path(std::vector<T>& items) {
  const auto is_before = [](const T& left, const T& right) { return left.path < right.path; };
  if (!std::is_sorted(items.begin(), items.end(), is_before)) {
    std::stable_sort(items.begin(), items.end(), is_before);
  }
}

EntryKind kind_of(std::string_view mode) {
  if (mode == "160000") {
    return EntryKind::kSubmodule;
  }
  if (mode == "120000") {
    return EntryKind::kLink;
  }
  return mode == "100755" ? EntryKind::kExecutable : EntryKind::kFile;
}

/// Reads `MODE ID STAGE<TAB>PATH` or `MODE TYPE ID<TAB>PATH`, whose id is word number `id_word`.
TreeEntry entry_of(std::string_view record, std::size_t id_word) {
  std::string_view id = record.substr(0, record.find('\t'));
  const std::string_view path = record.substr(id.size() + 1);
  for (std::size_t word = 0; word < id_word; ++word) {
    id.remove_prefix(id.find(' ') + 1);
  }
  return {std::string(path), std::string(id.substr(0, id.find(' '))),
          kind_of(record.substr(0, record.find(' ')))};
}

std::vector<TreeEntry> entries_of(std::string_view output, std::size_t id_word) {
  std::vector<TreeEntry> entries;
  for (const std::string_view record : records_of(output)) {
    TreeEntry entry = entry_of(record, id_word);
    // A file in conflict has a record for each stage.
    if (entries.empty() || entries.back().path != entry.path) {
      entries.push_back(std::move(entry));
    }
  }
  sort_by_path(entries);
  return entries;
}

std::string raw_diff(const GitRepository& repository, const std::vector<std::string>& sides) {
  const auto arguments = [&](const char* renames) {
    // The last option overrules `ignore = all` in .gitmodules, which a branch could add.
    std::vector<std::string> all{"diff",
                                 "--raw",
                                 "-z",
                                 "--no-abbrev",
                                 renames,
                                 "--no-relative",
                                 "--no-ext-diff",
                                 "--ignore-submodules=untracked"};
    append(all, sides);
    all.emplace_back("--");
    return all;
  };
  // Finding similar files reads their blobs, which a partial clone may be unable to fetch.
  std::optional<std::string> output = repository.try_run(arguments("--find-renames"));
  return output ? *std::move(output) : repository.run(arguments("--find-renames=100%"));
}

/// Reads `:OLD_MODE NEW_MODE OLD_ID NEW_ID LETTER`, then a path, or two for a rename.
TreeDifference difference_of(std::string_view output) {
  const std::vector<std::string_view> records = records_of(output);
  TreeDifference difference;
  for (std::size_t at = 0; at + 1 < records.size(); at += 2) {
    const std::vector<std::string_view> fields = split(records[at], ' ');
    const char letter = fields.at(4).front();
    ChangedPath change{.path = std::string(records[at + 1])};
    if (letter == 'U') {
      throw NotMeasured({change.path}, "this file has a conflict that is not resolved yet",
                        "Resolve it, and stage it with `git add`.");
    }
    if (letter == 'R') {
      change = {PathStatus::kRenamed, std::string(records.at(++at + 1)), change.path};
    } else if (letter == 'A' || letter == 'D') {
      change.status = letter == 'A' ? PathStatus::kAdded : PathStatus::kDeleted;
    }
    if (letter != 'D') {
      const bool is_hashed = fields[3].find_first_not_of('0') != std::string_view::npos;
      difference.entries.push_back(
          {change.path, is_hashed ? std::string(fields[3]) : "", kind_of(fields[1])});
    }
    difference.changes.push_back(std::move(change));
  }
  sort_by_path(difference.changes);
  sort_by_path(difference.entries);
  return difference;
}

/// Without repositories that lie in the work tree, which git lists as `folder/`.
std::vector<TreeEntry> untracked_entries(const GitRepository& repository) {
  const std::string output = repository.run({"ls-files", "-z", "--others", "--exclude-standard"});
  std::vector<TreeEntry> entries;
  for (const std::string_view path : records_of(output)) {
    if (!path.ends_with('/')) {
      std::error_code gone;
      const bool is_link = fs::is_symlink(join_path(repository.root(), path), gone);
      entries.push_back({std::string(path), "", is_link ? EntryKind::kLink : EntryKind::kFile});
    }
  }
  return entries;
}

}  // namespace

TreeDifference GitRepository::diff_work_tree(std::string_view commit) const {
  TreeDifference difference =
      difference_of(raw_diff(*this, {"--end-of-options", std::string(commit)}));
  std::vector<TreeEntry> untracked = untracked_entries(*this);
  std::set<std::string> added;
  for (const TreeEntry& entry : untracked) {
    added.insert(entry.path);
  }
  // After `git rm --cached`, git lists a file both as gone and as untracked. It is still there.
  std::vector<ChangedPath> more;
  for (ChangedPath& change : difference.changes) {
    if (added.erase(change.path) > 0) {
      change.status = PathStatus::kModified;
    } else if (added.erase(change.old_path) > 0) {
      more.push_back({PathStatus::kModified, change.old_path});
      change = {PathStatus::kAdded, change.path};
    }
  }
  for (const std::string& path : added) {
    more.push_back({PathStatus::kAdded, path});
  }
  append(difference.changes, std::move(more));
  append(difference.entries, std::move(untracked));
  sort_by_path(difference.changes);
  sort_by_path(difference.entries);
  return difference;
}

TreeDifference GitRepository::diff_index(std::string_view commit) const {
  return difference_of(raw_diff(
      *this, {"--cached", "--ita-invisible-in-index", "--end-of-options", std::string(commit)}));
}

TreeDifference GitRepository::diff_commits(std::string_view from, std::string_view to) const {
  return difference_of(raw_diff(*this, {"--end-of-options", std::string(from), std::string(to)}));
}

std::vector<TreeEntry> GitRepository::list_tree(std::string_view commit) const {
  const std::vector<std::string> arguments{
      "ls-tree", "-r", "-z", "--full-tree", "--end-of-options", std::string(commit)};
  if (const std::optional<std::string> output = try_run(arguments)) {
    return entries_of(*output, 2);
  }
  // Both throw, and the first knows the better remedy for a name that git does not have.
  (void)resolve(commit);
  return entries_of(run(arguments), 2);
}

std::vector<TreeEntry> GitRepository::list_index() const {
  return entries_of(run({"ls-files", "-z", "--stage"}), 1);
}

std::vector<TreeEntry> GitRepository::list_work_tree() const {
  const std::string output = run({"ls-files", "-z", "--stage", "-t"});
  std::vector<TreeEntry> entries;
  for (const std::string_view record : records_of(output)) {
    TreeEntry entry = entry_of(record.substr(2), 1);
    std::error_code gone;
    const fs::file_status status = fs::symlink_status(join_path(root_, entry.path), gone);
    const bool is_on_disk = fs::exists(status) && !fs::is_directory(status);
    const bool is_left_out = record.starts_with('S') || entry.kind == EntryKind::kSubmodule;
    if ((!is_on_disk && !is_left_out) || (!entries.empty() && entries.back().path == entry.path)) {
      continue;
    }
    if (is_on_disk) {
      entry = {entry.path, "", fs::is_symlink(status) ? EntryKind::kLink : EntryKind::kFile};
    }
    entries.push_back(std::move(entry));
  }
  append(entries, untracked_entries(*this));
  sort_by_path(entries);
  return entries;
}

}  // namespace semproof
