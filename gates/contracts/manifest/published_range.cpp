#include "gates/contracts/manifest/published_range.h"

#include <array>
#include <optional>

#include "gates/workspace/files.h"
#include "ledgers/changeset/changeset.h"
#include "ledgers/changeset/version.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts {
namespace {

using changeset::Version;

/// Where pnpm, Yarn and Bun keep their catalogs.
constexpr auto kCatalogFiles =
    std::to_array<std::string_view>({"pnpm-workspace.yaml", ".yarnrc.yml", "package.json"});

/// Null if the file is absent or broken; its own comparison reports that.
Value read_if_possible(const FileTree& tree, const std::string& path) {
  try {
    return tree.exists(path) ? tree.load(path).root : Value();
  } catch (const InputError&) {
    return {};
  }
}

/// The folders from that of the package.json up to the root.
std::vector<std::string> folders_above(const ManifestSide& side) {
  std::vector<std::string> folders{parent_path(side.path)};
  while (!folders.back().empty() && folders.back() != "/") {
    folders.push_back(parent_path(folders.back()));
  }
  return folders;
}

std::optional<Version> sibling_version(const ManifestSide& side, const std::string& name) {
  const auto sibling = side.source.packages().find(name);
  if (sibling == side.source.packages().end()) {
    return std::nullopt;
  }
  const Value package =
      read_if_possible(side.source.tree(), join_path(sibling->second, "package.json"));
  return Version::parse(package["version"].as_string());
}

std::optional<std::string> look_up(const ManifestSide& side, std::string_view catalog,
                                   const std::string& name) {
  for (const std::string& folder : folders_above(side)) {
    for (const std::string_view file : kCatalogFiles) {
      const Value catalogs = catalogs_in(side.source.tree(), join_path(folder, file));
      const Value& range = catalogs[catalog.empty() ? "default" : catalog][name];
      if (range.is_string() || range.is_number()) {
        return std::string(range.is_string() ? range.as_string() : range.number_text());
      }
    }
  }
  return std::nullopt;
}

bool releases(const FileTree& tree, const std::string& path, const std::string& name) {
  try {
    const changeset::Changeset pending = changeset::read_changeset(tree.read(path), path);
    const changeset::Bump* bump = pending.find(name);
    return bump != nullptr && bump->level != Level::kNone;
  } catch (const InputError&) {
    return false;  // `check` reports a broken changeset itself.
  }
}

bool awaits_release(const ManifestSide& side, const std::string& name) {
  const FileTree& tree = side.source.tree();
  return any_of(folders_above(side), [&](const std::string& folder) {
    return any_of(tree.list_below(join_path(folder, ".changeset")), [&](const std::string& path) {
      return path.ends_with(".md") && releases(tree, path, name);
    });
  });
}

/// A range of the one form that release tools write: a sign and a whole version, as in `^1.2.0`.
struct Pin {
  std::string sign;
  Version version;
};

std::optional<Pin> as_pin(std::string_view range) {
  const std::size_t digits = std::min(range.find_first_not_of("^~>="), range.size());
  const std::optional<Version> version = Version::parse(range.substr(digits));
  if (!version) {
    return std::nullopt;
  }
  return Pin{std::string(range.substr(0, digits)), *version};
}

}  // namespace

Value catalogs_in(const FileTree& tree, const std::string& path) {
  if (!holds(kCatalogFiles, file_name(path))) {
    return {};
  }
  const Value settings = read_if_possible(tree, path);
  Value catalogs;
  // Bun also takes them under `workspaces`.
  for (const Value* holder : {&settings, &settings["workspaces"]}) {
    for (const Member& named : (*holder)["catalogs"].members()) {
      catalogs.set(named.key, named.value);
    }
    if ((*holder)["catalog"].is_object()) {
      catalogs.set("default", (*holder)["catalog"]);
    }
  }
  return catalogs;
}

std::string published_range(const ManifestPair& pair, const ManifestSide& side,
                            const std::string& dependency, std::string_view written) {
  std::string_view rest = written;
  if (consume(rest, "catalog:")) {
    return look_up(side, trim(rest), dependency).value_or(std::string(written));
  }
  if (!consume(rest, "workspace:") ||
      !(rest.empty() || rest == "*" || rest == "^" || rest == "~")) {
    return std::string(rest);
  }
  // The sign alone decides which of two such ranges is wider, so any version will do.
  const Version version = sibling_version(pair.after, dependency).value_or(Version{1, 0, 0});
  return std::string(rest == "*" ? "" : rest) + version.to_string();
}

bool is_release_tools_change(const ManifestPair& pair, const std::string& dependency,
                             std::string_view before, std::string_view after) {
  if (!pair.after.source.packages().contains(dependency)) {
    return false;
  }
  const std::optional<Version> current = sibling_version(pair.after, dependency);
  const std::optional<Pin> was = as_pin(published_range(pair, pair.before, dependency, before));
  const std::optional<Pin> is = as_pin(published_range(pair, pair.after, dependency, after));
  if (!current || !is || is->version < *current) {
    return false;
  }
  const bool keeps_sign = was && was->sign == is->sign;
  // A release has been made: the tool also turns `1.x` or `^1.0.0 || ^2.0.0` into a pin.
  if (current != sibling_version(pair.before, dependency) && (keeps_sign || !was)) {
    return true;
  }
  return keeps_sign && (is->version > *current || after.starts_with("workspace:") ||
                        awaits_release(pair.after, dependency));
}

}  // namespace semproof::contracts
