#include "gates/packages/workspace.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "gates/config/sections/packages.h"
#include "gates/packages/pattern.h"
#include "gates/workspace/files.h"
#include "gates/workspace/glob.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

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
    if (!is_within(manifest, folder_)) {
      return false;
    }
    // A negated glob wins wherever it stands in the list.
    bool is_included = false;
    for (const Pattern& pattern : patterns_) {
      if (pattern.matches(std::string_view(manifest).substr(prefix_length_))) {
        if (pattern.is_negated()) {
          return false;
        }
        is_included = true;
      }
    }
    return is_included;
  }

 private:
  Membership(const std::string& folder, const Value& patterns, const std::string& file)
      : folder_(folder), prefix_length_(folder.empty() ? 0 : folder.size() + 1) {
    for (const Value& item : patterns.items()) {
      try {
        patterns_.emplace_back(normalise_path(join_path(item.as_string(), kManifest)));
      } catch (const InputError& error) {
        throw InputError({file, item.position()}, error.cause(), error.remedy());
      }
    }
  }

  std::string folder_;
  std::size_t prefix_length_;
  std::vector<Pattern> patterns_;
};

/// Whether a path lies where projects keep samples, copies and other people's code.
bool is_sample(std::string_view path) {
  constexpr std::array<std::string_view, 14> kFolders{
      "node_modules", "vendor",   "test",    "tests",    "__tests__", "fixture",   "fixtures",
      "__fixtures__", "testdata", "example", "examples", "template",  "templates", "dist"};
  return any_of(split(path, '/'), [&](std::string_view name) { return holds(kFolders, name); });
}

/// Whether `npm publish` of a public package takes in anything at or below a path in its folder.
bool publishes(const Package& package, std::string_view path) {
  if (package.is_private || !is_within(path, package.folder)) {
    return false;
  }
  const std::string_view inner =
      path.substr(package.folder.empty() ? 0 : package.folder.size() + 1);
  return !package.files || any_of(*package.files, [&](std::string_view entry) {
    consume(entry, "/");
    try {
      const Glob glob(entry);
      return !entry.starts_with('!') && (glob.covers(inner) || glob.may_match_below(inner));
    } catch (const InputError&) {
      return true;
    }
  });
}

bool has_changeset_folder(const FileTree& tree, std::string_view folder) {
  return !tree.list_below(join_path(folder, kChangesetFolder)).empty();
}

/// The one project with Changesets below a folder, else the folder.
std::string only_root_below(const FileTree& tree, const std::string& folder) {
  constexpr std::string_view kMark = "/.changeset/config.json";
  std::vector<std::string_view> roots;
  for (const std::string_view path : tree.list()) {
    if (path.ends_with(kMark) && is_within(path, folder) &&
        !is_sample(path.substr(folder.size()))) {
      roots.push_back(path.substr(0, path.size() - kMark.size()));
    }
  }
  return roots.size() == 1 ? std::string(roots.front()) : folder;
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

/// A private package never takes the name of a public one, whose changes it would excuse.
void add_member(Package package, Workspace& workspace) {
  const auto twin = std::ranges::find(workspace.packages, package.name, &Package::name);
  if (twin == workspace.packages.end()) {
    workspace.packages.push_back(std::move(package));
  } else if (!twin->is_private && !package.is_private) {
    throw InputError(package.location,
                     fmt::format("{} is also the name in {}", package.name, twin->location.file),
                     "give each member of the workspace its own name");
  } else if (!package.is_private) {
    *twin = std::move(package);
  }
}

/// Adds the named package.json files that no workspace lists. They come shallow ones first.
void add_unlisted(const std::vector<Package>& unlisted, const std::optional<Membership>& membership,
                  Workspace& workspace) {
  for (Package package : unlisted) {
    const auto is_public_twin = [&](const Package& other) {
      return other.name == package.name && !other.is_private && !is_sample(other.folder);
    };
    if (workspace.find(package.name) != nullptr ||
        (package.is_private && any_of(unlisted, is_public_twin))) {
      continue;
    }
    // preact has hooks/package.json, only so that bundlers find `preact/hooks`. npm publishes that
    // folder with the package around it, and Changesets knows no other package than that one.
    const bool is_part = (package.is_private || workspace.uses_changesets) &&
                         any_of(workspace.packages, [&](const Package& outer) {
                           return publishes(outer, package.folder);
                         });
    const bool joins =
        !membership && !is_part && is_within(package.location.file, workspace.folder);
    // Without a workspace nothing links these packages, so each gets the others from a registry.
    package.dependencies.clear();
    (joins ? workspace.packages : workspace.outsiders).push_back(std::move(package));
  }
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
  add_unlisted(others, membership, workspace);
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
  // What semproof.yaml itself calls a private package is one, wherever it lies.
  if (found == nullptr || !found->is_private || !is_named(found->location.file, kManifest)) {
    return found;
  }
  const Package* publisher = nullptr;
  for (const Package& outer : packages) {
    if (outer.folder.size() < found->folder.size() && publishes(outer, path) &&
        (publisher == nullptr || outer.folder.size() > publisher->folder.size())) {
      publisher = &outer;
    }
  }
  return publisher != nullptr ? publisher : found;
}

const Package* Workspace::changed_by(std::string_view path) const {
  const Package* package = owner(path);
  if (package == nullptr || !settings.changed_file_patterns) {
    return package;
  }
  const std::vector<Pattern> patterns = mapped(
      *settings.changed_file_patterns, [](const std::string& text) { return Pattern(text); });
  path.remove_prefix(package->folder.empty() ? 0
                                             : std::min(package->folder.size() + 1, path.size()));
  return selects(patterns, path, settings.edition) ? package : nullptr;
}

bool Workspace::is_pending(std::string_view path) const {
  return path.ends_with(".md") && parent_path(path) == join_path(folder, kChangesetFolder) &&
         is_changeset_name(file_name(path), settings.edition);
}

bool Workspace::is_prereleased(std::string_view path) const {
  return path.ends_with(".md") && is_changeset_name(file_name(path), settings.edition) &&
         parent_path(path) == join_path(join_path(folder, kChangesetFolder), "pre");
}

std::string workspace_folder(const FileTree& tree, const std::string& start) {
  for (std::string folder = start;; folder = parent_path(folder)) {
    if (has_changeset_folder(tree, folder) || Membership::read(tree, folder)) {
      return folder;
    }
    if (folder.empty()) {
      return only_root_below(tree, start);
    }
  }
}

Workspace read_workspace(const FileTree& tree, std::string_view folder, const Config& config) {
  Workspace workspace{.folder = workspace_folder(tree, std::string(folder))};
  workspace.uses_changesets = has_changeset_folder(tree, workspace.folder);
  add_manifests(tree, workspace);
  add_configured(config, workspace);
  read_settings(tree, config, workspace);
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
