// Each file is reduced to a set of pins, pairs of a package's name and what the file says of its
// version. A package has changed if the old file has a pin of it that the new one lacks, or the
// other way round.

#include "gates/sources/dependency_changes.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::sources {
namespace {

using Pins = std::set<std::pair<std::string, std::string>>;

constexpr auto kLockFiles =
    std::to_array<std::string_view>({"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml",
                                     "yarn.lock", "bun.lock", "bun.lockb"});

std::string_view last_segment(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// `@a/b` for `@a/b@1.2.0`, and for pnpm 5's `/@a/b/1.2.0`.
std::string name_in(std::string_view descriptor) {
  descriptor = trim_start(descriptor, "\"'/");
  const std::size_t scope_end = descriptor.starts_with('@') ? descriptor.find('/') + 1 : 0;
  return std::string(descriptor.substr(0, descriptor.find_first_of("@/\"", scope_end + 1)));
}

/// The package that a key of `overrides` or `resolutions` is about: `c` in `a>c@1` and `**/a/c`.
std::string overridden_name(std::string_view key) {
  for (std::size_t at = key.find('>'); at != std::string_view::npos; at = key.find('>', at + 1)) {
    if (at > 0 && !contains("@ |", key.substr(at - 1, 1))) {
      key.remove_prefix(at + 1);
      break;
    }
  }
  const std::vector<std::string_view> parts = split(key, '/');
  const bool is_scoped = parts.size() > 1 && parts[parts.size() - 2].starts_with('@');
  return name_in(is_scoped ? std::string(parts[parts.size() - 2]) + "/" + std::string(parts.back())
                           : std::string(parts.back()));
}

void add_ranges(const Value& ranges, Pins& pins) {
  for (const Member& entry : ranges.members()) {
    pins.emplace(entry.key, to_json(entry.value));
  }
}

void add_overrides(const Value& overrides, Pins& pins) {
  for (const Member& entry : overrides.members()) {
    pins.emplace(overridden_name(entry.key), entry.key + " " + to_json(entry.value));
    add_overrides(entry.value, pins);
  }
}

/// The keys that package.json, its `pnpm` and `workspaces`, and pnpm-workspace.yaml share.
void add_settings(const Value& settings, Pins& pins) {
  add_ranges(settings["catalog"], pins);
  for (const Member& catalog : settings["catalogs"].members()) {
    for (const Member& entry : catalog.value.members()) {
      pins.emplace(entry.key, catalog.key + " " + to_json(entry.value));
    }
  }
  for (const std::string_view key : {"overrides", "resolutions", "patchedDependencies"}) {
    add_overrides(settings[key], pins);
  }
}

void add_manifest(const Value& root, Pins& pins) {
  for (const std::string_view list :
       {"dependencies", "devDependencies", "peerDependencies", "optionalDependencies"}) {
    add_ranges(root[list], pins);
  }
  for (const Value* settings : {&root, &root["pnpm"], &root["workspaces"]}) {
    add_settings(*settings, pins);
  }
}

/// Version 1 of npm's lock file nests each package's own dependencies.
void add_nested_lock(const Value& holder, const std::string& place, Pins& pins) {
  for (const Member& entry : holder["dependencies"].members()) {
    pins.emplace(entry.key, place + " " + to_json(entry.value["version"]));
    add_nested_lock(entry.value, place + "/" + entry.key, pins);
  }
}

void add_npm_lock(const Value& root, Pins& pins) {
  constexpr std::string_view kInstalled = "node_modules/";
  for (const Member& entry : root["packages"].members()) {
    if (const std::size_t at = entry.key.rfind(kInstalled); at != std::string::npos) {
      pins.emplace(entry.key.substr(at + kInstalled.size()),
                   entry.key + to_json(entry.value["version"]) + to_json(entry.value["resolved"]));
    }
  }
  add_nested_lock(root, "", pins);
}

void add_pnpm_lock(const Value& root, Pins& pins) {
  for (const Member& entry : root["packages"].members()) {
    pins.emplace(name_in(entry.key), entry.key);
  }
  // Two members may swap versions that both stay in `packages`.
  for (const Member& member : root["importers"].members()) {
    for (const Member& list : member.value.members()) {
      for (const Member& entry : list.value.members()) {
        const Value& version = entry.value.is_object() ? entry.value["version"] : entry.value;
        const std::string_view text = version.as_string();
        pins.emplace(entry.key, member.key + " " + std::string(text.substr(0, text.find('('))));
      }
    }
  }
}

void add_bun_lock(const Value& root, Pins& pins) {
  for (const Member& entry : root["packages"].members()) {
    if (!entry.value.items().empty()) {
      const std::string_view descriptor = entry.value.items().front().as_string();
      pins.emplace(name_in(descriptor), entry.key + " " + std::string(descriptor));
    }
  }
}

/// Yarn 1's format is not YAML, but in every version an entry starts at the margin with the ranges
/// that it serves, and has an indented `version`.
void add_yarn_lock(std::string_view text, Pins& pins) {
  std::string_view ranges;
  for (const std::string_view line : split_lines(text)) {
    if (!line.empty() && !line.starts_with(' ') && !line.starts_with('#')) {
      ranges = line;
    } else if (line.starts_with("  version") && !ranges.empty()) {
      pins.emplace(name_in(ranges), std::string(ranges) + std::string(line));
    }
  }
}

Pins pins_of(const FileTree& tree, const std::string& path) {
  Pins pins;
  if (!tree.exists(path)) {
    return pins;
  }
  const std::string_view name = last_segment(path);
  if (name == "yarn.lock") {
    add_yarn_lock(tree.read(path), pins);
    return pins;
  }
  const ReadOptions options{
      .allow_comments = true, .repeated_keys = RepeatedKeys::kKeep, .keep_source = false};
  for (const Document& document : read_documents(tree.read(path), path, options)) {
    if (name == "pnpm-lock.yaml") {
      add_pnpm_lock(document.root, pins);
    } else if (name.starts_with("bun.")) {
      add_bun_lock(document.root, pins);
    } else if (is_lock_file(name)) {
      add_npm_lock(document.root, pins);
    } else {
      add_manifest(document.root, pins);
    }
  }
  return pins;
}

}  // namespace

bool is_lock_file(std::string_view path) { return holds(kLockFiles, last_segment(path)); }

bool pins_dependencies(std::string_view path) {
  const std::string_view name = last_segment(path);
  return name == "package.json" || name == "pnpm-workspace.yaml" || is_lock_file(name);
}

DependencyChanges dependency_changes(const FileTree& before, const FileTree& after,
                                     const std::vector<std::string>& changed) {
  std::vector<std::string> paths;
  std::ranges::copy_if(changed, std::back_inserter(paths), pins_dependencies);
  before.prefetch(paths);
  after.prefetch(paths);
  DependencyChanges changes;
  for (const std::string& path : paths) {
    // A manifest that is new or gone changes nothing for the packages that stay.
    if (!is_lock_file(path) && (!before.exists(path) || !after.exists(path))) {
      continue;
    }
    try {
      std::vector<Pins::value_type> different;
      std::ranges::set_symmetric_difference(pins_of(before, path), pins_of(after, path),
                                            std::back_inserter(different));
      for (auto& [name, version] : different) {
        changes.names.insert(std::move(name));
      }
    } catch (const InputError&) {
      // A broken manifest is reported where the workspace is read.
      if (is_lock_file(path)) {
        changes.unreadable = path;
      }
    }
  }
  return changes;
}

}  // namespace semproof::sources
