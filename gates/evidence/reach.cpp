#include "gates/evidence/reach.h"

#include "gates/contracts/measurement.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::evidence {
namespace {

/// Empty for a manifest that is absent or broken, which the workspace's reader reports.
Value manifest_at(const FileTree& tree, const std::string& path) {
  try {
    return tree.exists(path) ? tree.load(path).root : Value();
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

std::set<std::string> bumped_dependencies(const Branch& branch) {
  std::set<std::string> names;
  for (const ChangedPath& change : branch.changes) {
    if (file_name(change.path) != "package.json") {
      continue;
    }
    const Value old = manifest_at(*branch.before, change.path);
    const Value now = manifest_at(*branch.after, change.path);
    for (const std::string_view list : {"dependencies", "devDependencies", "peerDependencies"}) {
      for (const Member& entry : old[list].members()) {
        if (now[list][entry.key] != entry.value) {
          names.insert(entry.key);
        }
      }
    }
  }
  return names;
}

sources::Reach reach_of(const Evidence& evidence, const std::vector<Contract>& contracts,
                        const std::set<std::string>& bumped, const std::string& mount) {
  const auto is_declared = [&contracts, mount](const std::string& path) {
    return !contracts::is_never_contract(path) && any_of(contracts, [&](const Contract& contract) {
      return contract.covers(join_path(mount, path));
    });
  };
  sources::Reach around{.searches = {is_declared, is_candidate, contracts::may_be_contract},
                        .bumped = bumped};
  for (const auto* workspace : {&evidence.workspace, &evidence.old_workspace}) {
    for (const changeset::Package& package : workspace->packages) {
      around.packages.emplace(package.name, package.folder);
    }
  }
  for (const std::string& path : evidence.branch.changed_paths()) {
    if (!mount.empty() && !is_within(path, mount) && contracts::may_be_contract(path)) {
      around.repository = evidence.branch.after;
      around.changed_outside.insert(path);
    }
  }
  return around;
}

}  // namespace semproof::evidence
