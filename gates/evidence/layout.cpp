#include "gates/evidence/layout.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "gates/config/path_rules.h"
#include "gates/config/sections/conventions.h"
#include "gates/contracts/classifier.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::evidence {
namespace {

using changeset::Package;
using changeset::Workspace;

std::set<std::tuple<std::string, std::string, bool>> shape_of(const Workspace& workspace) {
  std::set<std::tuple<std::string, std::string, bool>> shape;
  for (const auto* packages : {&workspace.packages, &workspace.outsiders}) {
    for (const Package& package : *packages) {
      shape.emplace(package.name, package.folder, package.is_private);
    }
  }
  return shape;
}

const Package* owner_in(const Workspace& workspace, std::string path) {
  while (true) {
    try {
      return workspace.owner(path);
    } catch (const InputError&) {
      if (path.find('/') == std::string::npos) {
        return nullptr;
      }
      path = parent_path(path);  // As if it lay one folder higher.
    }
  }
}

/// A library may have `workspaces` only for its site or its examples, and is then no member itself.
/// Changesets cannot release such a root.
std::vector<Package> with_public_root(const Workspace& workspace) {
  std::vector<Package> packages = workspace.packages;
  for (const Package& package : workspace.outsiders) {
    if (package.folder == workspace.folder && !package.is_private && !package.version.empty() &&
        !workspace.uses_changesets) {
      packages.push_back(package);
    }
  }
  return packages;
}

}  // namespace

Layout::Layout(const Branch& branch, const Workspace& old_workspace, const Workspace& workspace)
    : branch_(branch),
      old_workspace_(old_workspace),
      workspace_(workspace),
      is_reshaped_(shape_of(old_workspace) != shape_of(workspace)),
      files_(contracts::pair_by_path(*branch.before, *branch.after)) {
  // A link into a submodule that is not checked out is listed on neither side.
  for (const std::string& path :
       branch.submodules.empty() ? std::vector<std::string>() : branch.after->linked_paths()) {
    if (!branch.before->exists(path) && !branch.after->exists(path) &&
        holds(branch.submodules, branch.after->follow(path).submodule)) {
      files_.insert(std::ranges::upper_bound(files_, path, {}, &PathPair::name), {path, path});
    }
  }
  if (is_reshaped_) {
    find_moved_packages();
  }
  if (branch.old_config.get<changeset::Conventions>().delivery == changeset::Delivery::kService) {
    find_moved_descriptions();
  }
  if (!new_path_of_.empty()) {
    pair_moved_files();
  }
}

// A package's users import its files by path, but a service's clients only call its operations.
void Layout::find_moved_descriptions() {
  for (const ChangedPath& change : branch_.changes) {
    if (change.status == PathStatus::kRenamed && !new_path_of_.contains(change.old_path) &&
        !old_path_of_.contains(change.path) &&
        contracts::is_contract_of_kind(branch_.after, change.path, "openapi")) {
      old_path_of_.emplace(change.path, change.old_path);
      new_path_of_.emplace(change.old_path, change.path);
    }
  }
}

void Layout::find_moved_packages() {
  for (const Package& old : old_workspace_.packages) {
    const Package* now = workspace_.find(old.name);
    if (now == nullptr || now->folder == old.folder) {
      continue;
    }
    for (const std::string& path : branch_.before->list_below(old.folder)) {
      std::string moved = join_path(now->folder, seen_from(old.folder, path));
      if (old_owner(path) == &old && branch_.after->exists(moved)) {
        old_path_of_.emplace(moved, path);
        new_path_of_.emplace(path, std::move(moved));
      }
    }
  }
}

void Layout::pair_moved_files() {
  std::vector<PathPair> files;
  for (PathPair file : files_) {
    if (new_path_of_.contains(file.before)) {
      file.before.clear();
    }
    if (const auto old = old_path_of_.find(file.after); old != old_path_of_.end()) {
      files.push_back({old->second, std::exchange(file.after, "")});
    }
    if (!file.name().empty()) {
      files.push_back(std::move(file));
    }
  }
  files_ = std::move(files);
}

std::vector<PathPair> Layout::files_from(const std::string& prefix) const {
  std::vector<PathPair> found;
  for (auto file = std::ranges::lower_bound(files_, prefix, {}, &PathPair::name);
       file != files_.end() && file->name().starts_with(prefix); ++file) {
    found.push_back(*file);
  }
  for (auto moved = new_path_of_.lower_bound(prefix);
       moved != new_path_of_.end() && moved->first.starts_with(prefix); ++moved) {
    if (!moved->second.starts_with(prefix)) {
      found.push_back({moved->first, moved->second});
    }
  }
  return found;
}

std::vector<PackagePair> Layout::members() const {
  std::map<std::string, PackagePair> by_name;
  for (const Package& package : with_public_root(old_workspace_)) {
    by_name[package.name] = {package.name, package.folder};
  }
  for (const Package& package : with_public_root(workspace_)) {
    by_name.try_emplace(package.name, PackagePair{package.name}).first->second.after =
        package.folder;
  }
  return mapped(by_name, [](const auto& entry) { return entry.second; });
}

bool Layout::is_public(const std::string& name) const {
  return any_of(std::array{old_workspace_.find(name), workspace_.find(name)},
                [](const Package* package) { return package != nullptr && !package->is_private; });
}

const Package* Layout::old_owner(const std::string& path) const {
  return owner_in(old_workspace_, path);
}

const Package* Layout::new_owner(const std::string& path) const {
  return owner_in(workspace_, path);
}

const Package* Layout::owner(const std::string& path) const {
  const Package* now = new_owner(path);
  if (!is_reshaped_) {
    return now;
  }
  const Package* old = old_owner(path);
  const std::string file = sources::file_of(path);
  const bool is_gone = branch_.before->exists(file) && !branch_.after->exists(file);
  return now == nullptr || (is_gone && old != nullptr) ? old : now;
}

std::string Layout::member_folder(const std::string& path) const {
  const Package* package = owner(path);
  if (package != nullptr &&
      (workspace_.is_member(package->name) || old_workspace_.is_member(package->name))) {
    // Without a workspace any named package.json is a member, also one among the fixtures.
    return sources::is_fixture(package->folder) ? "" : package->folder;
  }
  return is_within(path, workspace_.folder) ? workspace_.folder : "";
}

}  // namespace semproof::evidence
