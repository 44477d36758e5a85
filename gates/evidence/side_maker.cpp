#include "gates/evidence/side_maker.h"

#include <fmt/core.h>

#include "gates/traffic/session/player.h"
#include "gates/workspace/checkout.h"
#include "gates/workspace/process.h"
#include "validator/document/writer.h"

namespace semproof::evidence {
namespace {

std::string_view name_of(bool after) { return after ? "the branch" : "the merge base"; }

FileTreePtr open_baseline(const std::string& path, const Contract& contract) {
  if (is_folder(path)) {
    return folder_tree(path);
  }
  if (!is_file(path)) {
    throw NotMeasured(contract.location, "the baseline " + contract.baseline + " does not exist",
                      "download or build it before the check");
  }
  return archive_tree(read_file(path), contract.baseline);
}

}  // namespace

Sides SideMaker::make(const Contract& contract, const std::string& package_folder) {
  const bool runs = !contract.generate.empty() || !contract.scenario.empty();
  if (runs && no_exec_) {
    throw NotMeasured(contract.location, "this contract needs a command, and --no-exec forbids it");
  }
  if (!contract.scenario.empty()) {
    return {recorded(contract, false), recorded(contract, true)};
  }
  const FileTreePtr after = runs ? generated(contract, true) : branch_.after;
  if (contract.baseline.empty()) {
    return {runs ? generated(contract, false) : branch_.before, after, "", !runs};
  }
  return {open_baseline(join_path(branch_.repository.root(), contract.baseline), contract),
          subtree(after, package_folder), package_folder};
}

const std::string& SideMaker::copy_of(bool after, const std::string& command) {
  const auto [at, added] = copies_.try_emplace({after, command});
  const std::string& folder = at->second.path();
  if (added && !after) {
    branch_.copy_before(folder);
  } else if (added) {
    branch_.copy_after(folder);
  }
  return folder;
}

FileTreePtr SideMaker::generated(const Contract& contract, bool after) {
  const std::string& folder = copy_of(after, contract.generate);
  FileTreePtr& tree = built_[folder];
  if (tree) {
    return tree;
  }
  const ProcessResult result =
      run_process(script_command(contract.generate),
                  {.folder = join_path(folder, contract.folder),
                   .environment = {{"SEMPROOF_SIDE", after ? "after" : "before"},
                                   {"SEMPROOF_ROOT", branch_.repository.root()},
                                   {"GIT_DIR", std::nullopt},
                                   {"GIT_INDEX_FILE", std::nullopt}},
                   .merge_errors = true,
                   .time_limit_seconds = contract.time_limit_seconds});
  if (!result.succeeded()) {
    throw NotMeasured(
        contract.location,
        fmt::format("`{}` {} on {}", contract.generate, describe_ending(result), name_of(after)),
        tail_of(result.output));
  }
  return tree = folder_tree(folder);
}

// Both sides get the branch's scenario, so that they are asked the same.
FileTreePtr SideMaker::recorded(const Contract& contract, bool after) {
  const traffic::Scenario scenario = traffic::read_scenario(branch_.after->load(contract.scenario));
  if (!scenario.server) {
    throw InputError({contract.scenario}, "a scenario that `check` runs needs a `server`");
  }
  try {
    const std::string folder =
        join_path(copy_of(after, contract.scenario), parent_path(contract.scenario));
    create_folders(folder);
    return memory_tree({{contract.scenario + ".har",
                         to_pretty_json(traffic::play(scenario, {.folder = folder}).har)}});
  } catch (const NotMeasured& error) {
    throw NotMeasured(error.location(), fmt::format("on {}, {}", name_of(after), error.cause()),
                      error.remedy());
  }
}

}  // namespace semproof::evidence
