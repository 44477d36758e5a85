#include "gates/init/inventory.h"

#include "gates/contracts/classifier.h"
#include "gates/contracts/irrelevant.h"
#include "gates/contracts/measure.h"
#include "gates/packages/workspace.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::init {
namespace {

using changeset::Package;

const Package* member_holding(const changeset::Workspace& workspace, const std::string& path) {
  const Package* nearest = nullptr;
  for (const Package& package : workspace.packages) {
    if (is_within(path, package.folder) && !sources::is_fixture(package.folder) &&
        (nearest == nullptr || package.folder.size() > nearest->folder.size())) {
      nearest = &package;
    }
  }
  return nearest;
}

/// Reads every document as if it were new, which tells contracts from fragments and lookalikes.
contracts::Measurement measure_all(const FileTreePtr& tree, const changeset::Workspace& workspace,
                                   std::size_t jobs) {
  contracts::Selection selection{.choice = contracts::Choice::kDiscovered};
  for (const std::string& path : tree->list()) {
    if (!contracts::may_be_contract(path) || file_name(path) == "package.json") {
      continue;
    }
    const Package* member = member_holding(workspace, path);
    if (!contracts::is_never_searched(seen_from(member != nullptr ? member->folder : "", path))) {
      selection.files.push_back({"", path});
    }
  }
  sources::Sides sides({memory_tree({})}, {tree});
  return measure(sides, selection, {.jobs = jobs});
}

}  // namespace

Inventory take_inventory(const FileTreePtr& tree, std::size_t jobs) {
  const changeset::Workspace workspace = changeset::read_workspace(*tree, "", {});
  contracts::Measurement measurement = measure_all(tree, workspace, jobs);
  Inventory inventory{mapped(measurement.subjects, [](const Subject& each) { return each.file; })};
  sort_distinct(inventory.contracts);
  for (const contracts::Reading& reading : measurement.readings) {
    if (reading.kind == "schema" && std::ranges::binary_search(inventory.contracts, reading.file)) {
      inventory.schemas.insert(reading.file);
    }
  }
  std::set<const Package*> with_contract;
  for (const std::string& path : inventory.contracts) {
    with_contract.insert(member_holding(workspace, path));
  }
  for (const Package& package : workspace.packages) {
    if (package.is_private || sources::is_fixture(package.folder)) {
      continue;
    }
    if (any_of(contracts::kinds(), [&](const contracts::Kind& kind) {
          return kind.finds != nullptr && kind.finds(*tree, package.folder);
        })) {
      inventory.contracts.push_back(join_path(package.folder, "package.json"));
    } else if (!with_contract.contains(&package)) {
      inventory.bare_packages.push_back(package.name);
    }
  }
  sort_distinct(inventory.contracts);
  sort_distinct(inventory.bare_packages);
  inventory.unread = std::move(measurement.unread);
  return inventory;
}

}  // namespace semproof::init
