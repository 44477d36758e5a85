#include "gates/evidence/entries.h"

#include "gates/config/sections/contracts.h"
#include "gates/contracts/measurement.h"
#include "gates/sources/source.h"
#include "gates/workspace/files.h"
#include "gates/workspace/parallel.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::evidence {
namespace {

bool any_covers(const std::vector<Glob>& globs, const std::string& folder,
                const std::string& path) {
  const std::string seen = folder.empty() ? path : relative_path("/" + path, "/" + folder);
  return any_of(globs, [&](const Glob& glob) { return glob.covers(seen); });
}

}  // namespace

bool is_fixture(std::string_view path) {
  return any_of(split(path, '/'), [](std::string_view name) {
    return name == "node_modules" || name == "fixtures" || name == "__fixtures__" ||
           name == "testdata" || name == ".changeset";
  });
}

std::vector<std::string> Contract::select(const FileTree& before, const FileTree& after,
                                          const std::string& mount) const {
  std::vector<std::string> paths;
  std::set_union(before.list().begin(), before.list().end(), after.list().begin(),
                 after.list().end(), std::back_inserter(paths));
  std::erase_if(paths, [&](const std::string& path) { return !covers(join_path(mount, path)); });
  append(paths, files);
  for (const Glob& glob : included) {
    const std::string constant = normalise_path(join_path(folder, glob.pattern()));
    if (const std::string file = sources::file_of(constant);
        file != constant && (before.exists(file) || after.exists(file))) {
      paths.push_back(constant);
    }
  }
  return paths;
}

bool Contract::mentions(const std::string& path) const {
  return any_covers(included, folder, path);
}

bool Contract::covers(const std::string& path) const {
  return mentions(path) && !any_covers(excluded, folder, path);
}

std::vector<std::string> Contract::named(const std::vector<std::string>& paths,
                                         const std::string& mount) const {
  const std::vector<std::string> patterns = mapped(included, [&](const Glob& glob) {
    return normalise_path(join_path(folder, glob.pattern()));
  });
  std::vector<std::string> result;
  std::ranges::copy_if(paths, std::back_inserter(result), [&](const std::string& path) {
    const std::string ending = "*" + path.substr(std::min(path.rfind('.'), path.size()));
    return holds(patterns, join_path(mount, path)) ||
           (ending != "*" && !contracts::may_be_contract(path) &&
            any_of(patterns, [&](const std::string& each) { return each.ends_with(ending); }));
  });
  return result;
}

std::string Contract::anchor() const {
  return included.empty() ? scenario : normalise_path(join_path(folder, included[0].pattern()));
}

std::vector<Contract> configured_contracts(const Config& config) {
  return mapped(config.get<ContractSettings>().entries, [&](const ContractEntry& entry) {
    return Contract{.folder = config.folder(),
                    .included = entry.included,
                    .excluded = entry.excluded,
                    .role = entry.role,
                    .strict = entry.strict,
                    .kind = entry.kind,
                    .package = entry.package,
                    .authorable = entry.authorable,
                    .generate = entry.generate,
                    .time_limit_seconds = entry.time_limit_seconds,
                    .baseline = entry.baseline,
                    .scenario = entry.scenario,
                    .location = entry.location};
  });
}

bool is_candidate(const std::string& path) {
  return contracts::may_be_contract(path) && !is_fixture(path);
}

std::vector<std::string> find_contracts(const FileTree& tree, const std::vector<std::string>& paths,
                                        std::size_t jobs) {
  std::vector<std::string> candidates = paths;
  std::erase_if(candidates,
                [&](const std::string& path) { return !is_candidate(path) || !tree.exists(path); });
  tree.prefetch(candidates);
  std::vector<std::string> found = parallel_map(candidates.size(), jobs, [&](std::size_t index) {
    const std::string& path = candidates[index];
    return contracts::contract_kind(path, tree.read(path)) ? path : "";
  });
  std::erase(found, "");
  return found;
}

}  // namespace semproof::evidence
