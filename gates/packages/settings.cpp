#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "gates/packages/edition.h"
#include "gates/packages/pattern.h"
#include "gates/packages/rules.h"
#include "gates/packages/workspace.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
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

Finding& complain(Workspace& workspace, Location where, std::string identity, std::string message) {
  Finding& finding =
      workspace.findings.emplace_back(kGroupInvalid, std::move(where), std::move(message));
  finding.identity = std::move(identity);
  return finding;
}

Pattern read_pattern(const Value& item, const std::string& file) {
  try {
    return Pattern(item.as_string());
  } catch (const InputError& error) {
    throw InputError({file, item.position()}, error.cause(), error.remedy());
  }
}

/// The members that a list of names and globs stands for. A glob that matches nothing stops
/// Changesets 2, and gets a finding of the severity `under_three` otherwise.
std::vector<std::string> expand(const Value& list, const std::string& file, Severity under_three,
                                Workspace& workspace) {
  const bool is_two = workspace.settings.edition == Edition::kTwo;
  std::vector<Pattern> patterns;
  for (const Value& item : list.items()) {
    const Pattern& pattern = patterns.emplace_back(read_pattern(item, file));
    const auto matches = [&](const Package& package) {
      return pattern.matches(package.name) != pattern.is_negated();
    };
    if (!any_of(workspace.packages, matches)) {
      complain(workspace, {file, item.position()}, std::string(item.as_string()),
               fmt::format("{} matches no package of the workspace", quote(item.as_string())))
          .severity = is_two ? Severity::kError : under_three;
    }
  }
  std::vector<std::string> names;
  for (const Package& package : workspace.packages) {
    if (selects(patterns, package.name, workspace.settings.edition)) {
      names.push_back(package.name);
    }
  }
  sort_distinct(names);
  return names;
}

std::vector<Settings::Group> read_groups(const Document& config, std::string_view kind,
                                         Workspace& workspace) {
  std::vector<Settings::Group> groups;
  std::set<std::string> seen;
  for (const Value& patterns : config.root[kind].items()) {
    groups.push_back(expand(patterns, config.name, Severity::kWarning, workspace));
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
  settings.ignored = expand(root["ignore"], config.name, Severity::kNote, workspace);
  for (const Value* choice : {&root["privatePackages"], &root["privatePackages"]["version"]}) {
    if (choice->is_boolean()) {
      settings.versions_private_packages = choice->as_boolean();
    }
  }
  if (const Value& patterns = root["changedFilePatterns"]; patterns.is_array()) {
    for (const Value& item : patterns.items()) {
      read_pattern(item, config.name);
    }
    settings.changed_file_patterns = strings_of(patterns);
  }
  settings.workspace_ranges_only = root["bumpVersionsWithWorkspaceProtocolOnly"].as_boolean();
  const Value& experimental = root["___experimentalUnsafeOptions_WILL_CHANGE_IN_PATCH"];
  settings.peers_only_when_out_of_range =
      experimental["onlyUpdatePeerDependentsWhenOutOfRange"].as_boolean();
  settings.always_bumps_dependants =
      experimental["updateInternalDependents"].as_string() == "always";
  settings.base_branch = root["baseBranch"].as_string();
}

/// What the tool refuses in settings whose parts are each right.
void check_together(const Document& config, Workspace& workspace) {
  const Settings& settings = workspace.settings;
  for (const Settings::Group& fixed : settings.fixed) {
    for (const std::string& name : fixed) {
      if (any_of(settings.linked, [&](const auto& linked) { return holds(linked, name); })) {
        complain(workspace, {config.name, config.root["linked"].position()}, "both " + name,
                 name + " is in a fixed group and in a linked one");
      }
    }
  }
  if (settings.ignored.empty() && settings.versions_private_packages) {
    return;
  }
  // For this, Changesets 2 takes the entries of `ignore` for plain names, globs or not.
  Settings as_checked = settings;
  if (settings.edition == Edition::kTwo) {
    as_checked.ignored = strings_of(config.root["ignore"]);
  }
  for (const auto& [dependant, skipped] : skipped_dependencies(workspace.packages, as_checked)) {
    complain(workspace, {config.name, config.root["ignore"].position()},
             fmt::format("{} needs {}", dependant->name, skipped->name),
             fmt::format("{} is released, and depends on {}, which is not", dependant->name,
                         skipped->name))
        .hint =
        fmt::format("add {} to `ignore`, or have {} versioned", dependant->name, skipped->name);
  }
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

void read_settings(const FileTree& tree, const Config& own, Workspace& workspace) {
  if (!workspace.uses_changesets) {
    return;
  }
  workspace.settings.edition = read_edition(tree, workspace.folder, own);
  workspace.settings.versions_private_packages = workspace.settings.edition == Edition::kTwo;
  if (const std::optional<Document> config = load(tree, workspace, "config.json", "config")) {
    read_config(*config, workspace);
    check_together(*config, workspace);
  }
  if (const std::optional<Document> pre = load(tree, workspace, "pre.json", "pre")) {
    workspace.settings.pre = read_pre_mode(pre->root);
  }
}

}  // namespace semproof::changeset
