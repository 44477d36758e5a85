#include "gates/init/init.h"

#include <fmt/core.h>

#include <set>

#include "gates/contracts/measurement.h"
#include "gates/evidence/entries.h"
#include "gates/init/workflows.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::init {
namespace {

/// Each contract by its highest folder in which every JSON and YAML file is one, so that new files
/// there are measured too; else by its own path.
std::set<std::string> summarise(const FileTree& tree, const std::vector<std::string>& contracts) {
  std::set<std::string> mixed{""};
  for (const std::string& path : tree.list()) {
    if (contracts::may_be_contract(path) &&
        (file_name(path) == "package.json" ||
         !std::binary_search(contracts.begin(), contracts.end(), path))) {
      for (std::string folder = parent_path(path); mixed.insert(folder).second;) {
        folder = parent_path(folder);
      }
    }
  }
  std::set<std::string> paths;
  for (std::string path : contracts) {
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

}  // namespace

Report run(bool import_workflows, std::size_t jobs) {
  const std::optional<GitRepository> repository = GitRepository::find();
  const FileTreePtr tree = repository ? work_tree(*repository) : folder_tree(".");
  const std::vector<std::string> contracts = evidence::find_contracts(*tree, tree->list(), jobs);
  Report report{.command = "init"};
  Value config;
  config.set("version", Value::integer(1)).set("policy", Value::string("semver"));
  if (!contracts.empty()) {
    config.set(
        "contracts", Value::array(mapped(summarise(*tree, contracts), [](const std::string& path) {
          return Value().set("path", Value::string(path)).set("role", Value::string("input"));
        })));
    report.notes.emplace_back("set `role: output` for each schema of something that you send");
  }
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
