#include "gates/init/init.h"

#include <fmt/core.h>

#include <set>

#include "gates/config/config.h"
#include "gates/contracts/zod/offer.h"
#include "gates/init/inventory.h"
#include "gates/init/workflows.h"
#include "gates/packages/workspace.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::init {
namespace {

/// More would bury the few that need a role of their own.
constexpr std::size_t kMaxEntries = 8;

/// Each schema by its highest folder in which every JSON and YAML file is one, so that new files
/// there take the same role; else by its own path.
std::set<std::string> summarise(const FileTree& tree, const std::set<std::string>& schemas) {
  std::set<std::string> mixed{""};
  for (const std::string& path : tree.list()) {
    if (sources::has_document_name(path) && !schemas.contains(path)) {
      for (std::string folder = parent_path(path); mixed.insert(folder).second;) {
        folder = parent_path(folder);
      }
    }
  }
  std::set<std::string> paths;
  for (std::string path : schemas) {
    while (!mixed.contains(parent_path(path))) {
      path = parent_path(path);
    }
    for (const char* special : {"\\", "*", "?", "[", "{"}) {
      path = replace_all(path, special, std::string("\\") + special);
    }
    paths.insert(path);
  }
  return paths;
}

/// Only bare schemas get an entry: they alone cannot say who writes their documents.
void list_schemas(const FileTree& tree, const Inventory& inventory, Value& config, Report& report) {
  const std::set<std::string> paths = summarise(tree, inventory.schemas);
  if (paths.size() > kMaxEntries) {
    report.notes.push_back(fmt::format(
        "{} count as inputs; give those of things that you send an entry with `role: output`",
        counted(inventory.schemas.size(), "schema")));
  } else if (!paths.empty()) {
    config.set(
        "contracts", Value::array(mapped(paths, [](const std::string& path) {
          return Value().set("path", Value::string(path)).set("role", Value::string("input"));
        })));
    report.notes.emplace_back("set `role: output` for each schema of something that you send");
  }
}

void name_gaps(const Inventory& inventory, Report& report) {
  report.fields.set("without_contract", array_of(inventory.bare_packages));
  if (!inventory.bare_packages.empty()) {
    report.notes.push_back(
        "public, with no types and no other contract, so that only package.json is measured: " +
        list_in_words(inventory.bare_packages, 20));
  }
  for (const contracts::Unread& unread : inventory.unread) {
    report.notes.push_back(fmt::format(
        "a change to {} will not be measured: {}", unread.file,
        unread.identity.empty() ? unread.cause : unread.cause.substr(unread.identity.size() + 2)));
  }
}

/// Only the user may ask for it, since reading Zod schemas runs the repository's code.
void offer_zod(const FileTree& tree, Report& report) {
  for (const std::string& folder : contracts::packages_with_zod_schemas(tree)) {
    report.notes.push_back(
        fmt::format("to compare the Zod schemas that {0} exports, add `{{path: {1}, kind: zod}}` "
                    "under `contracts`; "
                    "that runs the package's code",
                    folder == "." ? "the package" : folder, quote(folder)));
  }
}

/// Without Changesets there is nothing to declare a level in, so `check` should ask for none.
void choose_preset(const FileTree& tree, Value& config, Report& report) {
  const std::string folder =
      join_path(changeset::workspace_folder(tree, ""), changeset::kChangesetFolder);
  if (!tree.list_below(folder).empty()) {
    config.set("policy", Value::string("semver"));
    return;
  }
  config.set("preset", Value::string("service"));
  report.notes.emplace_back(
      "there is no .changeset folder, so `preset: service` fails any break and asks for no "
      "version; remove it if you release under version numbers");
}

}  // namespace

Report run(bool import_workflows, std::size_t jobs) {
  const std::optional<GitRepository> repository = GitRepository::find();
  const FileTreePtr tree = repository ? work_tree(*repository) : folder_tree(".");
  const Inventory inventory = take_inventory(tree, jobs);
  const std::vector<std::string>& contracts = inventory.contracts;
  Report report{.command = "init"};
  Value config;
  config.set("version", Value::integer(1));
  choose_preset(*tree, config, report);
  config.set("discover", Value::boolean(true));
  list_schemas(*tree, inventory, config, report);
  name_gaps(inventory, report);
  offer_zod(*tree, report);
  const std::vector<std::string> workflows = tree->list_below(".github/workflows");
  Value gates = Value::array();
  std::vector<std::string> skipped;
  for (const std::string& path : workflows) {
    if (import_workflows && syntax_of(path) == Syntax::kYaml) {
      import_workflow(tree->load(path).root, gates, skipped);
    }
  }
  if (!gates.items().empty()) {
    config.set("gates", gates);
  } else if (!workflows.empty() && !import_workflows) {
    report.notes.emplace_back("--workflows would import the steps of .github/workflows as gates");
  }
  if (!skipped.empty()) {
    report.notes.push_back(
        "not imported, since they are conditional, need GitHub or another shell, or do not check a "
        "change: " +
        list_in_words(skipped));
  }
  const std::string path = relative_path(tree->disk_path(kConfigName), ".");
  if (tree->exists(kOtherConfigName) || !create_file_atomically(path, to_yaml(config))) {
    throw InputError({path}, "there is a configuration already", "edit it, or remove it first");
  }
  report.summary =
      fmt::format("wrote {}, with {} and {}", path, counted(contracts.size(), "contract"),
                  counted(gates.items().size(), "gate"));
  report.subjects =
      mapped(contracts, [](const std::string& name) { return Subject{.name = name}; });
  return report;
}

}  // namespace semproof::init
