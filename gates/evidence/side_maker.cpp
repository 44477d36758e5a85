#include "gates/evidence/side_maker.h"

#include <fmt/core.h>

#include "gates/evidence/probed.h"
#include "gates/traffic/session/player.h"
#include "gates/workspace/checkout.h"
#include "gates/workspace/process.h"
#include "validator/document/writer.h"

namespace semproof::evidence {
namespace {

/// The entry whose `generate` builds that author's side.
const ContractEntry& recipe_of(const Contract& contract, Author author) {
  return contract.author != author && contract.counterpart ? *contract.counterpart : contract.entry;
}

}  // namespace

bool is_committed(const Contract& contract) {
  return contract.entry.baseline.empty() && contract.entry.scenario.empty() &&
         recipe_of(contract, Author::kBase).generate.empty() &&
         recipe_of(contract, Author::kBranch).generate.empty();
}

MadeSides SideMaker::make(const Contract& contract, const std::string& package_folder) {
  using sources::Sides;
  if (!contract.entry.scenario.empty()) {
    require_permission(contract);
    sources::Origin before = recorded(contract, Side::kBefore);
    return {std::make_unique<Sides>(std::move(before), recorded(contract, Side::kAfter))};
  }
  sources::Origin after = built(contract, recipe_of(contract, Author::kBranch), Side::kAfter);
  if (contract.entry.baseline.empty()) {
    return {std::make_unique<Sides>(
        built(contract, recipe_of(contract, Author::kBase), Side::kBefore), std::move(after))};
  }
  sources::Origin before = baseline_of(contract);
  before.installed = join_path(after.installed, package_folder);
  sources::Origin package{subtree(after.tree, package_folder), {}, before.installed};
  return {std::make_unique<Sides>(std::move(before), std::move(package)), package_folder};
}

contracts::Measurement SideMaker::probe(const Contract& contract) {
  require_permission(contract);
  const std::string purpose =
      fmt::format("probe {} {}", contract.entry.scenario, static_cast<int>(contract.author));
  const std::string& old_copy = copy_of(Side::kBefore, purpose);
  return probe_contract(contract, branch_, old_copy, copy_of(Side::kAfter, purpose));
}

void SideMaker::require_permission(const Contract& contract) const {
  if (no_exec_) {
    throw NotMeasured(contract.entry.location,
                      "this contract needs a command, and --no-exec forbids it");
  }
}

// A baseline that is committed is taken from the base, so that a branch cannot rewrite it.
sources::Origin SideMaker::baseline_of(const Contract& contract) const {
  const std::string& name = contract.entry.baseline;
  if (branch_.before->exists(name)) {
    return {archive_tree(branch_.before->read(name), name)};
  }
  if (!branch_.before->list_below(name).empty()) {
    return {subtree(branch_.before, name)};
  }
  const std::string path = join_path(branch_.repository.root(), name);
  if (is_folder(path)) {
    return {folder_tree(path)};
  }
  if (!is_file(path)) {
    throw NotMeasured(contract.entry.location, "the baseline " + name + " does not exist",
                      "download or build it before the check");
  }
  return {archive_tree(read_file(path), name)};
}

const std::string& SideMaker::copy_of(Side side, const std::string& command) {
  const auto [at, added] = copies_.try_emplace({side, command});
  const std::string& folder = at->second.path();
  if (added && side == Side::kBefore) {
    branch_.copy_before(folder);
  } else if (added) {
    branch_.copy_after(folder);
  }
  return folder;
}

sources::Origin SideMaker::built(const Contract& contract, const ContractEntry& recipe, Side side) {
  const bool is_after = side == Side::kAfter;
  sources::Origin origin = is_after ? committed_.after : committed_.before;
  if (recipe.generate.empty()) {
    return origin;
  }
  require_permission(contract);
  const std::string& folder = copy_of(side, recipe.generate);
  FileTreePtr& tree = built_[folder];
  if (!tree) {
    const ProcessResult result =
        run_process(script_command(recipe.generate),
                    {.folder = join_path(folder, contract.folder),
                     .environment = {{"SEMPROOF_SIDE", is_after ? "after" : "before"},
                                     {"SEMPROOF_ROOT", branch_.repository.root()},
                                     {"GIT_DIR", std::nullopt},
                                     {"GIT_INDEX_FILE", std::nullopt}},
                     .merge_errors = true,
                     .time_limit_seconds = recipe.time_limit_seconds});
    if (!result.succeeded()) {
      throw NotMeasured(contract.entry.location,
                        fmt::format("`{}` {} on {}", recipe.generate, describe_ending(result),
                                    is_after ? "the branch" : "the merge base"),
                        tail_of(result.output));
    }
    tree = folder_tree(folder);
  }
  origin.tree = tree;
  if (is_folder(join_path(folder, "node_modules"))) {
    origin.installed = folder;
  }
  return origin;
}

// Both sides get the author's steps, so that they are asked the same. Each starts its server as
// its own copy of the scenario says, if it has one.
sources::Origin SideMaker::recorded(const Contract& contract, Side side) {
  const std::string& path = contract.entry.scenario;
  const FileTree& authors = contract.author == Author::kBase ? *branch_.before : *branch_.after;
  const FileTree& own = side == Side::kBefore ? *branch_.before : *branch_.after;
  traffic::Scenario scenario = traffic::read_scenario(authors.load(path));
  if (&own != &authors && own.exists(path)) {
    if (std::optional<traffic::Server> server = traffic::read_scenario(own.load(path)).server) {
      scenario.server = std::move(server);
    }
  }
  if (!scenario.server) {
    throw InputError({path}, "a scenario that `check` runs needs a `server`");
  }
  try {
    const std::string folder =
        join_path(copy_of(side, fmt::format("{} {}", path, static_cast<int>(contract.author))),
                  parent_path(path));
    create_folders(folder);
    return {memory_tree(
        {{path + ".har", to_pretty_json(traffic::play(scenario, {.folder = folder}).har)}})};
  } catch (const NotMeasured& error) {
    throw NotMeasured(
        error.location(),
        fmt::format("on {}, {}", side == Side::kAfter ? "the branch" : "the merge base",
                    error.cause()),
        error.remedy());
  }
}

}  // namespace semproof::evidence
