#include "gates/sources/changes.h"

#include <algorithm>
#include <iterator>

#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::sources {

Changes::Changes(FileTreePtr before, FileTreePtr after)
    : before_(std::move(before)), after_(std::move(after)) {}

Changes::Changes(FileTreePtr before, FileTreePtr after, std::vector<std::string> paths,
                 std::vector<std::string> submodules)
    : before_(std::move(before)),
      after_(std::move(after)),
      submodules_(std::move(submodules)),
      is_listed_(true),
      paths_(std::move(paths)) {
  sort_distinct(paths_);
}

const std::vector<std::string>& Changes::paths() const {
  if (is_listed_) {
    return paths_;
  }
  std::call_once(compared_, [this] {
    std::vector<std::string> all;
    std::ranges::set_union(before_->list(), after_->list(), std::back_inserter(all));
    std::vector<std::string> to_read;
    std::ranges::copy_if(all, std::back_inserter(to_read), [this](const std::string& path) {
      return before_->content_id(path).empty() != after_->content_id(path).empty();
    });
    before_->prefetch(to_read);
    after_->prefetch(to_read);
    std::ranges::copy_if(all, std::back_inserter(paths_),
                         [this](const std::string& path) { return differs(path); });
  });
  return paths_;
}

bool Changes::has(const std::string& path) const {
  if (!is_listed_) {
    return differs(path);
  }
  return std::ranges::binary_search(paths_, path) || submodule_of(path).has_value();
}

std::optional<std::string> Changes::submodule_of(const std::string& path) const {
  for (const std::string& folder : submodules_) {
    if (is_within(path, folder) || before_->follow(path).submodule == folder ||
        after_->follow(path).submodule == folder) {
      return folder;
    }
  }
  return std::nullopt;
}

const DependencyChanges& Changes::dependencies() const {
  std::call_once(read_dependencies_,
                 [this] { dependencies_ = dependency_changes(*before_, *after_, paths()); });
  return dependencies_;
}

bool Changes::differs(const std::string& path) const {
  const std::string_view old_id = before_->content_id(path);
  if (const std::string_view id = old_id.empty() ? "" : after_->content_id(path); !id.empty()) {
    return id != old_id;
  }
  const bool in_before = before_->exists(path);
  if (in_before != after_->exists(path)) {
    return true;
  }
  const std::string on_disk = before_->disk_path(path);
  if (!in_before || (!on_disk.empty() && on_disk == after_->disk_path(path))) {
    return false;
  }
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = differs_.find(path); known != differs_.end()) {
      return known->second;
    }
  }
  const bool result = before_->read(path) != after_->read(path);
  const std::scoped_lock lock(mutex_);
  return differs_[path] = result;
}

NotMeasured unread_submodule(const std::string& folder) {
  return NotMeasured({folder}, "this submodule changed, and its files are not read",
                     "compare its two commits with `semproof diff` inside it");
}

}  // namespace semproof::sources
