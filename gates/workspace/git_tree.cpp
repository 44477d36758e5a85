// A commit, the index and the work tree as FileTrees. All three are one class over git's entries,
// so that links, submodules and sparse checkouts mean the same on both sides of a comparison.

#include "gates/workspace/git_tree.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <unordered_map>

#include "gates/workspace/blob_store.h"
#include "gates/workspace/checkout.h"
#include "gates/workspace/files.h"
#include "gates/workspace/links.h"
#include "gates/workspace/parallel.h"
#include "validator/base/sequence.h"
#include "validator/base/text_position.h"

namespace semproof {
namespace {

/// Folders that link to each other twice over multiply, so a few links can stand for millions.
constexpr std::size_t kMaxLinkedPaths = 1'000'000;
constexpr std::size_t kFewFiles = 8;
/// How many neighbours come along with the first request for a few files, the second, and so on.
constexpr std::array<std::size_t, 6> kReadAhead{0, 0, 0, 64, 512, 4096};

struct TreeOptions {
  std::string prefix{};  ///< What messages put before a path: "main:".
  bool is_on_disk = false;
  /// Files that git no longer tracks. An ignored copy on disk does not bring one back.
  std::set<std::string, std::less<>> removed{};
};

std::string_view extension_of(std::string_view path) {
  const std::size_t dot = path.find_last_of("./");
  return dot != std::string_view::npos && path[dot] == '.' ? path.substr(dot) : "";
}

std::vector<std::string> ids_of(const std::vector<const TreeEntry*>& entries) {
  return mapped(entries, [](const TreeEntry* entry) { return entry->blob; });
}

class GitTree final : public FileTree {
 public:
  GitTree(std::shared_ptr<BlobStore> blobs, std::vector<TreeEntry> entries, TreeOptions options)
      : blobs_(std::move(blobs)), entries_(std::move(entries)), options_(std::move(options)) {
    read_links();
    files_.reserve(entries_.size());
    for (const TreeEntry& entry : entries_) {
      if (entry.kind == EntryKind::kFile || entry.kind == EntryKind::kExecutable) {
        files_.push_back(entry.path);
      }
    }
    std::vector<std::string> linked;
    for (const auto& [path, target] : links_) {
      linked_paths_.push_back(path);
      std::vector<std::string> entered;
      list_through(path, entered, linked);
    }
    if (!linked.empty()) {
      append(linked_paths_, linked);
      append(files_, std::move(linked));
      sort_distinct(linked_paths_);
      sort_distinct(files_);
    }
  }

  const std::vector<std::string>& list() const override { return files_; }
  std::vector<std::string> linked_paths() const override { return linked_paths_; }
  std::string describe(std::string_view path) const override {
    return options_.prefix + std::string(path);
  }

  LinkTrail follow(std::string_view path) const override {
    if (file_at(path) != nullptr) {
      return {.target = std::string(path)};
    }
    LinkTrail trail =
        follow_links(path, root(), [this](const std::string& step) { return link_at(step); });
    const std::string* holder = first_of(
        submodules_, [&](const std::string& folder) { return is_within(trail.target, folder); });
    trail.submodule = holder != nullptr ? *holder : "";
    return trail;
  }

  bool exists(std::string_view path) const override {
    if (file_at(path) != nullptr) {
      return true;
    }
    const LinkTrail trail = follow(path);
    if (file_at(trail.target) != nullptr) {
      return true;
    }
    if (options_.is_on_disk) {
      return !is_removed(trail.target) && is_file(join_path(root(), path));
    }
    const FileTreePtr inner = submodule_tree(trail.submodule);
    return inner && inner->exists(within_submodule(trail));
  }

  std::string read(std::string_view path) const override {
    if (const TreeEntry* stored = options_.is_on_disk ? nullptr : file_at(path)) {
      return read_blob(*stored, path);
    }
    if (!exists(path)) {
      throw InputError(in_file(describe(path)), "cannot read the file: no such file");
    }
    const LinkTrail trail = follow(path);
    const TreeEntry* entry = file_at(trail.target);
    if (options_.is_on_disk && (entry == nullptr || !needs_blob(*entry))) {
      return read_file(join_path(root(), trail.target));
    }
    if (entry == nullptr) {
      return submodule_tree(trail.submodule)->read(within_submodule(trail));
    }
    return read_blob(*entry, path);
  }

  void prefetch(const std::vector<std::string>& paths) const override { load(stored_files(paths)); }

  /// Those of these files whose bytes come from git.
  std::vector<const TreeEntry*> stored_files(const std::vector<std::string>& paths) const {
    std::vector<const TreeEntry*> files;
    for (const std::string& path : paths) {
      const TreeEntry* entry = file_behind(path);
      if (entry != nullptr && needs_blob(*entry)) {
        files.push_back(entry);
      }
    }
    return files;
  }

  // On disk, line endings and filters can make the bytes differ from the blob's.
  std::string_view content_id(std::string_view path) const override {
    const TreeEntry* entry = options_.is_on_disk ? nullptr : file_behind(path);
    return entry != nullptr ? entry->blob : std::string_view();
  }

  std::string disk_path(std::string_view path) const override {
    const TreeEntry* entry = file_at(path);
    const bool is_left_out = !options_.is_on_disk || (entry != nullptr && needs_blob(*entry));
    return is_left_out ? "" : join_path(root(), path);
  }

  void copy_to(const std::string& folder, const PathFilter& wanted) const override {
    std::vector<TreeEntry> from_blobs;
    for (const TreeEntry& entry : entries_) {
      if (entry.kind == EntryKind::kSubmodule) {
        copy_submodule(entry.path, folder, wanted);
      } else if (!wanted || wanted(entry.path)) {
        const bool is_copied =
            options_.is_on_disk && copy_from_disk(repository(), entry.path, folder);
        if (!is_copied && !entry.blob.empty()) {
          from_blobs.push_back(entry);
        }
      }
    }
    blobs_->download(mapped(from_blobs, [](const TreeEntry& entry) { return entry.blob; }));
    check_out(repository(), from_blobs, folder);
  }

 private:
  const GitRepository& repository() const { return blobs_->repository(); }
  const std::string& root() const { return repository().root(); }

  std::vector<TreeEntry>::const_iterator first_from(std::string_view path) const {
    return std::partition_point(entries_.begin(), entries_.end(),
                                [&](const TreeEntry& entry) { return entry.path < path; });
  }

  /// The plain file with exactly this path, if git lists one.
  const TreeEntry* file_at(std::string_view path) const {
    const TreeEntry* entry = entry_at(path);
    return entry != nullptr &&
                   (entry->kind == EntryKind::kFile || entry->kind == EntryKind::kExecutable)
               ? entry
               : nullptr;
  }

  /// Most runs ask for a few paths. An index is made only once the searches have cost as much.
  const TreeEntry* entry_at(std::string_view path) const {
    if (searches_ < entries_.size()) {
      ++searches_;
      const auto at = first_from(path);
      return at != entries_.end() && at->path == path ? &*at : nullptr;
    }
    std::call_once(indexed_, [this] {
      by_path_.reserve(entries_.size());
      for (const TreeEntry& entry : entries_) {
        by_path_.emplace(entry.path, &entry);
      }
    });
    const auto found = by_path_.find(path);
    return found != by_path_.end() ? found->second : nullptr;
  }

  /// The same, through links.
  const TreeEntry* file_behind(std::string_view path) const {
    const TreeEntry* entry = file_at(path);
    return entry != nullptr ? entry : file_at(follow(path).target);
  }

  /// False for a file of the work tree, unless a sparse checkout leaves it out.
  bool needs_blob(const TreeEntry& entry) const {
    return !options_.is_on_disk || (!entry.blob.empty() && !is_file(join_path(root(), entry.path)));
  }

  std::string read_blob(const TreeEntry& entry, std::string_view path) const {
    if (!blobs_->was_loaded(entry.blob)) {
      load({&entry});
    }
    if (const std::string* content = blobs_->read(entry.blob)) {
      return *content;
    }
    throw NotMeasured(in_file(describe(path)), "git does not have the object " + entry.blob,
                      "Fetch it: `git fetch --refetch`, or clone the repository again.");
  }

  void read_links() {
    std::vector<const TreeEntry*> stored;
    for (const TreeEntry& entry : entries_) {
      if (entry.kind == EntryKind::kSubmodule) {
        submodules_.push_back(entry.path);
      } else if (entry.kind == EntryKind::kLink && !entry.blob.empty()) {
        stored.push_back(&entry);
      } else if (entry.kind == EntryKind::kLink) {
        // Under `core.symlinks=false`, a link lies on disk as a file that holds its target.
        const std::string on_disk = join_path(root(), entry.path);
        const std::optional<std::string> target = read_link(on_disk);
        links_[entry.path] = target ? *target : read_file(on_disk);
      }
    }
    blobs_->load(ids_of(stored));
    for (const TreeEntry* entry : stored) {
      const std::string* target = blobs_->read(entry->blob);
      if (target == nullptr) {
        throw NotMeasured(in_file(describe(entry->path)),
                          "git does not have the object of this link, " + entry->blob);
      }
      links_[entry->path] = *target;
    }
  }

  /// On disk there are also links that git ignores, such as those in node_modules.
  std::optional<std::string> link_at(const std::string& path) const {
    if (const auto at = links_.find(path); at != links_.end()) {
      return at->second;
    }
    const bool may_be_ignored = options_.is_on_disk && !options_.removed.contains(path);
    return may_be_ignored ? read_link(join_path(root(), path)) : std::nullopt;
  }

  /// Whether the branch removes this path, or the link or submodule that it lies below.
  bool is_removed(std::string path) const {
    for (; !path.empty() && path != "/"; path = parent_path(path)) {
      if (options_.removed.contains(path)) {
        return true;
      }
    }
    return false;
  }

  /// Adds the files that the link at `path` stands for. `entered` holds the linked folders on the
  /// way here: one that is entered again, or that holds its own link, would never end.
  void list_through(const std::string& path, std::vector<std::string>& entered,
                    std::vector<std::string>& found) const {
    const LinkTrail trail = follow(path);
    if (exists(path)) {
      found.push_back(path);
      return;
    }
    const auto holds_link = [&](const std::string& link) { return is_within(link, trail.target); };
    const std::string own = join_path(follow(parent_path(path)).target, file_name(path));
    if (trail.target.empty() || holds(entered, trail.target) || holds_link(own)) {
      return;
    }
    if (const FileTreePtr inner = submodule_tree(trail.submodule)) {
      const FileTreePtr part = subtree(inner, within_submodule(trail));
      append(found, mapped(part->list(), [&](const auto& name) { return join_path(path, name); }));
      return;
    }
    entered.push_back(trail.target);
    const std::string folder = trail.target + "/";
    for (auto at = first_from(folder); at != entries_.end() && at->path.starts_with(folder); ++at) {
      const std::string below = join_path(path, at->path.substr(folder.size()));
      if (++linked_steps_ > kMaxLinkedPaths) {
        throw NotMeasured(in_file(describe(path)),
                          "linked folders stand for more than a million files",
                          "Remove the links that lead from one linked folder into another.");
      }
      if (at->kind == EntryKind::kLink) {
        list_through(below, entered, found);
      } else if (at->kind != EntryKind::kSubmodule) {
        found.push_back(below);
      }
    }
    entered.pop_back();
  }

  /// A reader that follows references asks for one file after another. After a few such requests,
  /// each brings along eight times as many neighbours as the last, so git runs only a few times.
  void load(std::vector<const TreeEntry*> files) const {
    std::erase_if(files, [this](const TreeEntry* file) { return blobs_->was_loaded(file->blob); });
    std::vector<std::string> ids = ids_of(files);
    if (!files.empty() && files.size() < kFewFiles && !blobs_->is_partial()) {
      const std::size_t turn = std::min(small_loads_++, kReadAhead.size() - 1);
      append(ids, neighbours_of(*files.front(), kReadAhead.at(turn)));
    }
    blobs_->load(std::move(ids));
  }

  /// The blobs of the nearest files with the same extension that have not been read.
  std::vector<std::string> neighbours_of(const TreeEntry& entry, std::size_t count) const {
    std::vector<std::string> ids;
    const auto consider = [&](std::size_t index) {
      const TreeEntry& other = entries_[index];
      if (other.kind != EntryKind::kSubmodule &&
          extension_of(other.path) == extension_of(entry.path) && needs_blob(other) &&
          !blobs_->was_loaded(other.blob)) {
        ids.push_back(other.blob);
      }
    };
    const auto middle = static_cast<std::size_t>(&entry - entries_.data());
    for (std::size_t away = 1; away < entries_.size() && ids.size() < count; ++away) {
      if (away <= middle) {
        consider(middle - away);
      }
      if (middle + away < entries_.size()) {
        consider(middle + away);
      }
    }
    return ids;
  }

  static std::string within_submodule(const LinkTrail& trail) {
    return relative_path("/" + trail.target, "/" + trail.submodule);
  }

  /// Null if there is no such submodule, it is not checked out, or it lacks the commit.
  FileTreePtr submodule_tree(const std::string& path) const {
    if (path.empty()) {
      return nullptr;
    }
    const std::scoped_lock lock(mutex_);
    const auto [at, is_new] = submodule_trees_.try_emplace(path);
    if (const std::optional<GitRepository> inner =
            is_new ? repository().submodule(path) : std::nullopt) {
      const std::string& commit = first_from(path)->blob;
      if (options_.is_on_disk) {
        at->second = work_tree(*inner);
      } else if (inner->try_resolve(commit)) {
        at->second = commit_tree(*inner, commit);
      }
    }
    return at->second;
  }

  void copy_submodule(const std::string& path, const std::string& folder,
                      const PathFilter& wanted) const {
    if (const FileTreePtr inner = submodule_tree(path)) {
      inner->copy_to(join_path(folder, path), [&](std::string_view name) {
        return !wanted || wanted(join_path(path, name));
      });
    }
  }

  std::shared_ptr<BlobStore> blobs_;
  std::vector<TreeEntry> entries_;
  TreeOptions options_;
  std::map<std::string, std::string> links_;
  std::vector<std::string> submodules_;
  std::vector<std::string> files_;
  std::vector<std::string> linked_paths_;
  mutable std::size_t linked_steps_ = 0;  ///< Used only while the tree is built.
  mutable std::atomic<std::size_t> small_loads_ = 0;
  mutable std::atomic<std::size_t> searches_ = 0;
  mutable std::once_flag indexed_;
  mutable std::unordered_map<std::string_view, const TreeEntry*> by_path_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, FileTreePtr> submodule_trees_;
};

std::string prefix_of(std::string_view ref) {
  const bool is_id =
      ref.size() >= 40 && ref.find_first_not_of("0123456789abcdef") == std::string_view::npos;
  return std::string(is_id ? ref.substr(0, 12) : ref) + ":";
}

/// The later side is the commit's entries with the difference applied. So the two lists and the
/// changes cannot disagree, and what `git add -N` only announces is in none of them.
TreePair pair_of(const GitRepository& repository, const std::string& commit,
                 const std::function<TreeDifference()>& diff, TreeOptions later) {
  std::vector<TreeEntry> old_entries;
  TreeDifference difference;
  parallel_for(2, 2, [&](std::size_t task) {
    if (task == 0) {
      old_entries = repository.list_tree(commit);
    } else {
      difference = diff();
    }
  });
  TreePair pair{.changes = std::move(difference.changes)};
  std::set<std::string_view> changed;
  for (const ChangedPath& change : pair.changes) {
    changed.insert({change.path, change.old_path});
    if (change.status == PathStatus::kDeleted || change.status == PathStatus::kRenamed) {
      later.removed.insert(change.old_path.empty() ? change.path : change.old_path);
    }
  }
  std::vector<TreeEntry> entries;
  entries.reserve(old_entries.size() + difference.entries.size());
  for (const TreeEntry& entry : old_entries) {
    if (!changed.contains(entry.path)) {
      entries.push_back(entry);
    } else if (entry.kind == EntryKind::kSubmodule) {
      pair.submodules.push_back(entry.path);
    }
  }
  const std::ptrdiff_t kept = std::ssize(entries);
  for (TreeEntry& entry : difference.entries) {
    if (entry.kind == EntryKind::kSubmodule) {
      pair.submodules.push_back(entry.path);
    }
    entries.push_back(std::move(entry));
  }
  std::inplace_merge(
      entries.begin(), entries.begin() + kept, entries.end(),
      [](const TreeEntry& left, const TreeEntry& right) { return left.path < right.path; });
  sort_distinct(pair.submodules);
  const auto blobs = std::make_shared<BlobStore>(repository);
  const auto before = std::make_shared<GitTree>(blobs, std::move(old_entries),
                                                TreeOptions{.prefix = prefix_of(commit)});
  const auto after = std::make_shared<GitTree>(blobs, std::move(entries), std::move(later));
  pair.before = before;
  pair.after = after;
  pair.prefetch = [blobs, before, after](const std::vector<std::string>& paths) {
    std::vector<std::string> ids = ids_of(before->stored_files(paths));
    append(ids, ids_of(after->stored_files(paths)));
    blobs->load(std::move(ids));
  };
  return pair;
}

FileTreePtr tree_of(const GitRepository& repository, std::vector<TreeEntry> entries,
                    TreeOptions options) {
  return std::make_shared<GitTree>(std::make_shared<BlobStore>(repository), std::move(entries),
                                   std::move(options));
}

}  // namespace

FileTreePtr commit_tree(const GitRepository& repository, std::string_view ref) {
  return tree_of(repository, repository.list_tree(ref), {.prefix = prefix_of(ref)});
}

FileTreePtr index_tree(const GitRepository& repository) {
  return tree_of(repository, repository.list_index(), {});
}

FileTreePtr work_tree(const GitRepository& repository) {
  return tree_of(repository, repository.list_work_tree(), {.is_on_disk = true});
}

TreePair commit_and_work_tree(const GitRepository& repository, const std::string& commit) {
  return pair_of(repository, commit, [&] { return repository.diff_work_tree(commit); },
                 {.is_on_disk = true});
}

TreePair commit_and_index(const GitRepository& repository, const std::string& commit) {
  return pair_of(repository, commit, [&] { return repository.diff_index(commit); }, {});
}

TreePair two_commits(const GitRepository& repository, const std::string& from,
                     const std::string& to) {
  return pair_of(repository, from, [&] { return repository.diff_commits(from, to); },
                 {.prefix = prefix_of(to)});
}

}  // namespace semproof
