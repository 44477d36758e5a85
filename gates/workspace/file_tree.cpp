#include "gates/workspace/file_tree.h"

#include <algorithm>
#include <functional>
#include <mutex>
#include <utility>

#include "gates/workspace/archive.h"
#include "gates/workspace/files.h"
#include "gates/workspace/links.h"
#include "validator/base/sequence.h"
#include "validator/base/text_position.h"

namespace semproof {
namespace {

[[noreturn]] void report_absent(const FileTree& tree, std::string_view path) {
  throw InputError(in_file(tree.describe(path)), "cannot read the file: no such file");
}

class DiskTree final : public FileTree {
 public:
  explicit DiskTree(std::string folder) : folder_(std::move(folder)) {}

  const std::vector<std::string>& list() const override {
    const std::scoped_lock lock(mutex_);
    if (!files_) {
      files_ = list_files(folder_);
    }
    return *files_;
  }
  bool exists(std::string_view path) const override { return is_file(join_path(folder_, path)); }
  std::string read(std::string_view path) const override {
    return read_file(join_path(folder_, path));
  }
  std::string describe(std::string_view path) const override { return join_path(folder_, path); }
  std::string disk_path(std::string_view path) const override { return join_path(folder_, path); }
  LinkTrail follow(std::string_view path) const override {
    return follow_links(path, real_path(folder_), [this](const std::string& step) {
      return read_link(join_path(folder_, step));
    });
  }

 private:
  std::string folder_;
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
  LinkTrail follow(std::string_view path) const override {
    const LinkTrail trail = whole_->follow(outer(path));
    return {mapped(trail.links, [this](const std::string& link) { return inner(link); }),
            inner(trail.target), inner(trail.submodule)};
  }
  std::vector<std::string> linked_paths() const override {
    std::vector<std::string> paths;
    for (const std::string& path : whole_->linked_paths()) {
      if (path != folder_ && is_within(path, folder_)) {
        paths.push_back(inner(path));
      }
    }
    return paths;
  }

 private:
  std::string inner(const std::string& path) const {
    if (path.empty() || path.starts_with('/')) {
      return path;
    }
    // `relative_path` would take a leading `..` for the root, so such a path climbs out by hand.
    return path.starts_with("../") ? join_path(relative_path("/", "/" + folder_), path)
                                   : relative_path("/" + path, "/" + folder_);
  }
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

LinkTrail FileTree::follow(std::string_view path) const { return {.target = normalise_path(path)}; }

std::vector<std::string> FileTree::linked_paths() const { return {}; }

void FileTree::copy_to(const std::string& folder, const PathFilter& wanted) const {
  std::vector<std::string> paths = list();
  std::erase_if(paths, [&](const std::string& path) { return wanted && !wanted(path); });
  prefetch(paths);
  for (const std::string& path : paths) {
    write_file_atomically(join_path(folder, path), read(path));
  }
}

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

FileTreePtr folder_tree(const std::string& folder) { return std::make_shared<DiskTree>(folder); }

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
