#include "gates/packages/workspace.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "gates/config/sections/packages.h"
#include "gates/workspace/files.h"
#include "gates/workspace/glob.h"

namespace semproof::changeset {
namespace {

constexpr std::string_view kManifest = "package.json";
constexpr std::string_view kPnpmFile = "pnpm-workspace.yaml";
constexpr std::string_view kLernaFile = "lerna.json";
// npm lets the last of two equal keys win, so a repeated key is no reason to stop.
constexpr ReadOptions kLikeNpm{.repeated_keys = RepeatedKeys::kKeep};

bool is_named(std::string_view path, std::string_view name) {
  return path.ends_with(name) &&
         (path.size() == name.size() || path[path.size() - name.size() - 1] == '/');
}

/// The globs that say which folders are members.
class Membership {
 public:
  static std::optional<Membership> read(const FileTree& tree, const std::string& folder) {
    for (const std::string_view name : {kPnpmFile, kManifest, kLernaFile}) {
      const std::string path = join_path(folder, name);
      if (!tree.exists(path)) {
        continue;
      }
      const Document document = tree.load(path, kLikeNpm);
      const Value& holder = name == kManifest ? document.root["workspaces"] : document.root;
      const Value& list = name == kManifest && holder.is_array() ? holder : holder["packages"];
      if (list.is_array()) {
        return Membership(folder, list, path);
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool holds(const std::string& manifest) const {
    const auto matches = [&](const Glob& glob) {
      return glob.matches(std::string_view(manifest).substr(prefix_length_));
    };
    return is_within(manifest, folder_) && std::ranges::any_of(included_, matches) &&
           std::ranges::none_of(excluded_, matches);
  }

 private:
  Membership(const std::string& folder, const Value& patterns, const std::string& file)
      : folder_(folder), prefix_length_(folder.empty() ? 0 : folder.size() + 1) {
    for (const Value& item : patterns.items()) {
      const bool negated = item.as_string().starts_with('!');
      const std::string_view pattern = item.as_string().substr(negated ? 1 : 0);
      try {
        (negated ? excluded_ : included_)
            .emplace_back(normalise_path(join_path(pattern, kManifest)));
      } catch (const InputError& error) {
        throw InputError({file, item.position()}, error.cause(), error.remedy());
      }
    }
  }

  std::string folder_;
  std::size_t prefix_length_;
  std::vector<Glob> included_;
  std::vector<Glob> excluded_;
};

bool has_changeset_folder(const FileTree& tree, std::string_view folder) {
  return !tree.list_below(join_path(folder, kChangesetFolder)).empty();
}

std::string find_root(const FileTree& tree, const std::string& start) {
  for (std::string folder = start;; folder = parent_path(folder)) {
    if (has_changeset_folder(tree, folder) || Membership::read(tree, folder)) {
      return folder;
    }
    if (folder.empty()) {
      return start;
    }
  }
}

/// Shallow ones first, so that a copy in a fixture or a build folder never takes a package's name.
std::vector<std::string> list_manifests(const FileTree& tree) {
  std::vector<std::string> manifests;
  for (const std::string& path : tree.list()) {
    if (is_named(path, kManifest) && path.find("node_modules/") == std::string::npos) {
      manifests.push_back(path);
    }
  }
  std::ranges::stable_sort(manifests, {},
                           [](const std::string& path) { return std::ranges::count(path, '/'); });
  return manifests;
}

void add_member(Package package, Workspace& workspace) {
  if (const Package* twin = workspace.find(package.name)) {
    throw InputError(package.location,
                     fmt::format("{} is also the name in {}", package.name, twin->location.file),
                     "give each member of the workspace its own name");
  }
  workspace.packages.push_back(std::move(package));
}

void add_manifests(const FileTree& tree, Workspace& workspace) {
  const std::optional<Membership> membership = Membership::read(tree, workspace.folder);
  const std::vector<std::string> manifests = list_manifests(tree);
  tree.prefetch(manifests);
  std::vector<Package> others;
  for (const std::string& path : manifests) {
    const bool is_member = membership && membership->holds(path);
    try {
      Package package = read_package(tree.load(path, kLikeNpm));
      if (!package.name.empty()) {
        is_member ? add_member(std::move(package), workspace)
                  : others.push_back(std::move(package));
      }
    } catch (const InputError& error) {
      if (is_member) {
        throw;
      }
      workspace.unreadable.emplace(parent_path(path), error);
    }
  }
  for (Package& package : others) {
    if (workspace.find(package.name) == nullptr) {
      // Without a workspace nothing links these packages, so each gets the others from a registry.
      package.dependencies.clear();
      const bool joins = !membership && is_within(package.location.file, workspace.folder);
      (joins ? workspace.packages : workspace.outsiders).push_back(std::move(package));
    }
  }
}

void add_configured(const Config& config, Workspace& workspace) {
  for (const PackageEntry& entry : config.get<PackageSettings>().entries) {
    Package package{.name = entry.name,
                    .folder = entry.folder,
                    .version = entry.version,
                    .is_private = entry.is_private,
                    .location = entry.location};
    // Naming a package that has a package.json makes it a member, and changes nothing else.
    const auto outsider = std::ranges::find(workspace.outsiders, package.name, &Package::name);
    if (outsider != workspace.outsiders.end()) {
      workspace.packages.push_back(std::move(*outsider));
      workspace.outsiders.erase(outsider);
    } else if (const Package* known = workspace.find(package.name);
               known == nullptr || known->folder != package.folder) {
      add_member(std::move(package), workspace);
    }
  }
}

const Package* nearest(const std::vector<Package>& packages, std::string_view path) {
  const Package* found = nullptr;
  for (const Package& package : packages) {
    if (is_within(path, package.folder) &&
        (found == nullptr || package.folder.size() >= found->folder.size())) {
      found = &package;
    }
  }
  return found;
}

}  // namespace

const Package* Workspace::find(std::string_view name) const {
  for (const std::vector<Package>* list : {&packages, &outsiders}) {
    if (const auto found = std::ranges::find(*list, name, &Package::name); found != list->end()) {
      return &*found;
    }
  }
  return nullptr;
}

bool Workspace::is_member(std::string_view name) const {
  return std::ranges::find(packages, name, &Package::name) != packages.end();
}

const Package* Workspace::owner(std::string_view path) const {
  const Package* found = nearest(packages, path);
  found = found != nullptr ? found : nearest(outsiders, path);
  for (const auto& [place, error] : unreadable) {
    if (is_within(path, place) && (found == nullptr || place.size() > found->folder.size())) {
      throw InputError(error);
    }
  }
  return found;
}

bool Workspace::is_pending(std::string_view path) const {
  return path.ends_with(".md") && parent_path(path) == join_path(folder, kChangesetFolder) &&
         is_changeset_name(file_name(path));
}

bool Workspace::is_prereleased(std::string_view path) const {
  return path.ends_with(".md") && is_changeset_name(file_name(path)) &&
         parent_path(path) == join_path(join_path(folder, kChangesetFolder), "pre");
}

Workspace read_workspace(const FileTree& tree, std::string_view folder, const Config& config) {
  Workspace workspace{.folder = find_root(tree, std::string(folder))};
  workspace.uses_changesets = has_changeset_folder(tree, workspace.folder);
  add_manifests(tree, workspace);
  add_configured(config, workspace);
  read_settings(tree, workspace);
  return workspace;
}

std::string project_folder(const std::string& root, const Config& config) {
  if (config.exists()) {
    return config.folder();
  }
  const std::string top = real_path(root);
  const std::string holder = nearest_folder_with(kChangesetFolder).value_or(top);
  return holder != top && is_within(holder, top) ? relative_path(holder, top) : "";
}

bool shapes_workspace(std::string_view path) {
  return is_named(path, kManifest) || is_named(path, kPnpmFile) || is_named(path, kLernaFile) ||
         is_named(path, ".changeset/config.json") || is_named(path, ".changeset/pre.json");
}

}  // namespace semproof::changeset
