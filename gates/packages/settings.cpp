#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "gates/packages/rules.h"
#include "gates/packages/workspace.h"
#include "gates/workspace/files.h"
#include "gates/workspace/glob.h"
#include "validator/document/writer.h"
#include "validator/evaluate/conformance.h"

namespace semproof::changeset {
namespace {

std::optional<Document> load(const FileTree& tree, const Workspace& workspace,
                             std::string_view name, std::string_view definition) {
  const std::string path = join_path(join_path(workspace.folder, kChangesetFolder), name);
  if (!tree.exists(path)) {
    return std::nullopt;
  }
  Document document = tree.load(path);
  require_conforms(document, fmt::format("changesets.schema.json#/$defs/{}", definition));
  return document;
}

void complain(Workspace& workspace, Location where, std::string identity, std::string message) {
  Finding& finding =
      workspace.findings.emplace_back(kGroupInvalid, std::move(where), std::move(message));
  finding.identity = std::move(identity);
}

/// The members that a list of names and globs stands for; a `!` takes matches out again.
std::vector<std::string> expand(const Value& patterns, const std::string& file,
                                Workspace& workspace) {
  std::set<std::string> names;
  const auto is_negated = [](const Value& item) { return item.as_string().starts_with('!'); };
  if (!patterns.items().empty() && std::ranges::all_of(patterns.items(), is_negated)) {
    for (const Package& package : workspace.packages) {
      names.insert(package.name);
    }
  }
  for (const Value& item : patterns.items()) {
    const Location where{file, item.position()};
    bool matched = is_negated(item);
    try {
      const Glob glob(item.as_string().substr(is_negated(item) ? 1 : 0));
      for (const Package& package : workspace.packages) {
        if (glob.matches(package.name)) {
          matched = true;
          is_negated(item) ? void(names.erase(package.name)) : void(names.insert(package.name));
        }
      }
    } catch (const InputError& error) {
      throw InputError(where, error.cause(), error.remedy());
    }
    if (!matched) {
      complain(workspace, where, std::string(item.as_string()),
               fmt::format("{} matches no package of the workspace", quote(item.as_string())));
    }
  }
  return {names.begin(), names.end()};
}

std::vector<Settings::Group> read_groups(const Document& config, std::string_view kind,
                                         Workspace& workspace) {
  std::vector<Settings::Group> groups;
  std::set<std::string> seen;
  for (const Value& patterns : config.root[kind].items()) {
    groups.push_back(expand(patterns, config.name, workspace));
    for (const std::string& name : groups.back()) {
      if (!seen.insert(name).second) {
        complain(workspace, {config.name, patterns.position()}, fmt::format("{} {}", kind, name),
                 fmt::format("{} is in more than one {} group", name, kind));
      }
    }
  }
  return groups;
}

void read_config(const Document& config, Workspace& workspace) {
  Settings& settings = workspace.settings;
  const Value& root = config.root;
  settings.fixed = read_groups(config, "fixed", workspace);
  settings.linked = read_groups(config, "linked", workspace);
  settings.ignored = expand(root["ignore"], config.name, workspace);
  const Value no = Value::boolean(false);
  settings.versions_private_packages =
      root["privatePackages"] != no && root["privatePackages"]["version"] != no;
  settings.workspace_ranges_only = root["bumpVersionsWithWorkspaceProtocolOnly"].as_boolean();
  const Value& experimental = root["___experimentalUnsafeOptions_WILL_CHANGE_IN_PATCH"];
  settings.peers_only_when_out_of_range =
      experimental["onlyUpdatePeerDependentsWhenOutOfRange"].as_boolean();
  settings.always_bumps_dependants =
      experimental["updateInternalDependents"].as_string() == "always";
  settings.base_branch = root["baseBranch"].as_string();
}

PreMode read_pre_mode(const Value& root) {
  PreMode pre{.exiting = root["mode"].as_string() == "exit",
              .tag = std::string(root["tag"].as_string())};
  for (const Value& id : root["changesets"].items()) {
    pre.released.emplace_back(id.as_string());
  }
  return pre;
}

}  // namespace

void read_settings(const FileTree& tree, Workspace& workspace) {
  if (const std::optional<Document> config = load(tree, workspace, "config.json", "config")) {
    read_config(*config, workspace);
  }
  if (const std::optional<Document> pre = load(tree, workspace, "pre.json", "pre")) {
    workspace.settings.pre = read_pre_mode(pre->root);
  }
}

}  // namespace semproof::changeset
