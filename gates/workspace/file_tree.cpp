#include "gates/workspace/file_tree.h"

#include <algorithm>
#include <functional>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "gates/workspace/archive.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text_position.h"

namespace semproof {
namespace {

constexpr int kMaxLinkHops = 16;

[[noreturn]] void report_absent(const FileTree& tree, std::string_view path) {
  throw InputError(in_file(tree.describe(path)), "cannot read the file: no such file");
}

class DiskTree final : public FileTree {
 public:
  /// `shown` is the folder as messages name it.
  DiskTree(std::string folder, std::string shown, std::function<std::vector<std::string>()> lister)
      : folder_(std::move(folder)), shown_(std::move(shown)), lister_(std::move(lister)) {}

  const std::vector<std::string>& list() const override {
    const std::scoped_lock lock(mutex_);
    if (!files_) {
      files_ = lister_();
    }
    return *files_;
  }
  bool exists(std::string_view path) const override { return is_file(join_path(folder_, path)); }
  std::string read(std::string_view path) const override {
    return read_file(join_path(folder_, path));
  }
  std::string describe(std::string_view path) const override { return join_path(shown_, path); }
  std::string disk_path(std::string_view path) const override { return join_path(folder_, path); }

 private:
  std::string folder_;
  std::string shown_;
  std::function<std::vector<std::string>()> lister_;
  mutable std::mutex mutex_;
  mutable std::optional<std::vector<std::string>> files_;
};

class MemoryTree final : public FileTree {
 public:
  MemoryTree(std::map<std::string, std::string> contents, std::string name)
      : name_(std::move(name)) {
    for (auto& [path, content] : contents) {
      files_.push_back(path);
      contents_.push_back(std::move(content));
    }
  }

  const std::vector<std::string>& list() const override { return files_; }
  std::string read(std::string_view path) const override {
    if (!exists(path)) {
      report_absent(*this, path);
    }
    return contents_[std::lower_bound(files_.begin(), files_.end(), path) - files_.begin()];
  }
  std::string describe(std::string_view path) const override {
    return (name_.empty() ? "" : name_ + ":") + std::string(path);
  }

 private:
  std::string name_;
  std::vector<std::string> files_;
  std::vector<std::string> contents_;
};

class GitTree final : public FileTree {
 public:
  GitTree(GitRepository repository, std::vector<TreeEntry> entries, std::string prefix)
      : repository_(std::move(repository)), prefix_(std::move(prefix)) {
    follow_links(entries);
    for (TreeEntry& entry : entries) {
      if (!entry.is_link) {
        files_.push_back(std::move(entry.path));
        blobs_.push_back(std::move(entry.blob));
      }
    }
  }

  const std::vector<std::string>& list() const override { return files_; }
  std::string describe(std::string_view path) const override { return prefix_ + std::string(path); }

  std::string_view content_id(std::string_view path) const override {
    const auto at = std::lower_bound(files_.begin(), files_.end(), path);
    return at != files_.end() && *at == path ? blobs_[at - files_.begin()] : std::string_view();
  }

  std::string read(std::string_view path) const override {
    if (!exists(path)) {
      report_absent(*this, path);
    }
    prefetch({std::string(path)});
    const std::scoped_lock lock(mutex_);
    return contents_.at(std::string(content_id(path)));
  }

  void prefetch(const std::vector<std::string>& paths) const override {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> ids;
    for (const std::string& path : paths) {
      std::string id(content_id(path));
      if (!id.empty() && !contents_.contains(id)) {
        ids.push_back(std::move(id));
      }
    }
    sort_distinct(ids);
    std::vector<std::string> contents = repository_.read_blobs(ids);
    for (std::size_t index = 0; index < ids.size(); ++index) {
      contents_.emplace(std::move(ids[index]), std::move(contents[index]));
    }
  }

 private:
  /// Turns each link that ends at a file into that file, and one to a folder into its files.
  void follow_links(std::vector<TreeEntry>& entries) const {
    std::vector<TreeEntry*> links;
    std::vector<std::string> ids;
    for (TreeEntry& entry : entries) {
      if (entry.is_link) {
        links.push_back(&entry);
        ids.push_back(entry.blob);
      }
    }
    const std::vector<std::string> targets = repository_.read_blobs(ids);
    for (int hop = 0; hop < kMaxLinkHops; ++hop) {
      for (std::size_t index = 0; index < links.size(); ++index) {
        const std::string path =
            normalise_path(join_path(parent_path(links[index]->path), targets[index]));
        const auto target = std::partition_point(entries.begin(), entries.end(),
                                                 [&](const TreeEntry& e) { return e.path < path; });
        if (target != entries.end() && target->path == path && !target->is_link) {
          links[index]->blob = target->blob;
          links[index]->is_link = false;
        }
      }
    }
    std::vector<TreeEntry> linked;
    for (std::size_t index = 0; index < links.size(); ++index) {
      const std::string folder =
          normalise_path(join_path(parent_path(links[index]->path), targets[index])) + "/";
      auto below = std::partition_point(entries.begin(), entries.end(),
                                        [&](const TreeEntry& e) { return e.path < folder; });
      for (; below != entries.end() && below->path.starts_with(folder); ++below) {
        linked.push_back({links[index]->path + "/" + below->path.substr(folder.size()), below->blob,
                          below->is_link});
      }
    }
    if (!linked.empty()) {
      append(entries, std::move(linked));
      std::sort(entries.begin(), entries.end(), [](const TreeEntry& left, const TreeEntry& right) {
        return left.path < right.path;
      });
    }
  }

  GitRepository repository_;
  std::string prefix_;
  std::vector<std::string> files_;
  std::vector<std::string> blobs_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<std::string, std::string> contents_;
};

class Subtree final : public FileTree {
 public:
  Subtree(FileTreePtr whole, std::string folder)
      : whole_(std::move(whole)), folder_(std::move(folder)) {
    for (const std::string& path : whole_->list_below(folder_)) {
      files_.push_back(path.substr(folder_.size() + 1));
    }
  }

  const std::vector<std::string>& list() const override { return files_; }
  bool exists(std::string_view path) const override { return whole_->exists(outer(path)); }
  std::string read(std::string_view path) const override { return whole_->read(outer(path)); }
  std::string describe(std::string_view path) const override {
    return whole_->describe(outer(path));
  }
  std::string_view content_id(std::string_view path) const override {
    return whole_->content_id(outer(path));
  }
  std::string disk_path(std::string_view path) const override {
    return whole_->disk_path(outer(path));
  }
  void prefetch(const std::vector<std::string>& paths) const override {
    whole_->prefetch(mapped(paths, [this](const std::string& path) { return outer(path); }));
  }

 private:
  std::string outer(std::string_view path) const {
    return normalise_path(join_path(folder_, path));
  }

  FileTreePtr whole_;
  std::string folder_;
  std::vector<std::string> files_;
};

}  // namespace

bool FileTree::exists(std::string_view path) const {
  return std::binary_search(list().begin(), list().end(), path);
}

void FileTree::prefetch(const std::vector<std::string>& /*paths*/) const {}

std::string_view FileTree::content_id(std::string_view /*path*/) const { return {}; }

std::string FileTree::disk_path(std::string_view /*path*/) const { return {}; }

std::vector<std::string> FileTree::list_below(std::string_view folder) const {
  if (folder.empty() || folder == ".") {
    return list();
  }
  const std::string prefix = std::string(folder) + "/";
  const auto first = std::lower_bound(list().begin(), list().end(), prefix);
  return {first, std::find_if(first, list().end(),
                              [&](const std::string& path) { return !path.starts_with(prefix); })};
}

Document FileTree::load(std::string_view path, const ReadOptions& options) const {
  ReadOptions named = options;
  named.syntax = options.syntax ? options.syntax : syntax_of(path);
  Document document = read_document(read(path), describe(path), named);
  document.name = path;
  return document;
}

FileTreePtr folder_tree(const std::string& folder) {
  return std::make_shared<DiskTree>(folder, folder, [folder] { return list_files(folder); });
}

FileTreePtr commit_tree(const GitRepository& repository, std::string_view ref) {
  const bool is_id =
      ref.size() >= 40 && ref.find_first_not_of("0123456789abcdef") == std::string_view::npos;
  return std::make_shared<GitTree>(repository, repository.list_tree(ref),
                                   std::string(is_id ? ref.substr(0, 12) : ref) + ":");
}

FileTreePtr index_tree(const GitRepository& repository) {
  return std::make_shared<GitTree>(repository, repository.list_index(), "");
}

FileTreePtr work_tree(const GitRepository& repository) {
  return std::make_shared<DiskTree>(repository.root(), "",
                                    [repository] { return repository.list_work_tree(); });
}

FileTreePtr memory_tree(std::map<std::string, std::string> files, std::string name) {
  return std::make_shared<MemoryTree>(std::move(files), std::move(name));
}

FileTreePtr archive_tree(std::string_view bytes, std::string name) {
  std::map<std::string, std::string> files = read_archive(bytes, name);
  const std::string first = files.empty() ? "" : files.begin()->first;
  const std::string top = first.substr(0, first.find('/') + 1);
  if (top.empty() || !files.rbegin()->first.starts_with(top)) {
    return memory_tree(std::move(files), std::move(name));
  }
  std::map<std::string, std::string> inner;
  for (auto& [path, content] : files) {
    inner.emplace_hint(inner.end(), path.substr(top.size()), std::move(content));
  }
  return memory_tree(std::move(inner), std::move(name));
}

FileTreePtr subtree(FileTreePtr tree, std::string_view folder) {
  std::string normal = normalise_path(folder);
  return normal == "." ? tree : std::make_shared<Subtree>(std::move(tree), std::move(normal));
}

}  // namespace semproof
