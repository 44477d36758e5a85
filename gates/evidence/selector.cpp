#include "gates/evidence/selector.h"

#include <algorithm>
#include <tuple>

#include "gates/contracts/classifier.h"
#include "gates/contracts/irrelevant.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::evidence {
namespace {

/// What every path that a pattern covers starts with: `api/v` for `api/v*/schemas`.
std::string literal_start(const std::string& pattern) {
  return pattern == "." ? "" : pattern.substr(0, pattern.find_first_of("*?[{\\"));
}

template <typename Test>
bool on_either_side(const PathPair& file, const std::string& mount, Test test) {
  return (!file.after.empty() && test(join_path(mount, file.after))) ||
         (!file.before.empty() && file.before != file.after && test(join_path(mount, file.before)));
}

/// A package.json speaks for the package that it defines. One that lies inside another package, as
/// a template or a stub for bundlers does, or in a folder of examples, promises nothing.
bool is_own_manifest(const std::string& path, const Layout& layout) {
  const changeset::Package* owner = layout.owner(path);
  return owner != nullptr && owner->folder == parent_path(path) &&
         contracts::irrelevant_as(seen_from(layout.member_folder(path), path)).empty();
}

}  // namespace

std::vector<PathPair> mentioned_by(const Contract& contract, const Layout& layout) {
  std::vector<PathPair> files;
  for (const std::string& pattern : contract.patterns()) {
    append(files, layout.files_from(literal_start(pattern)));
  }
  const auto key = [](const PathPair& file) { return std::tie(file.name(), file.before); };
  std::ranges::sort(files, {}, key);
  files.erase(std::ranges::unique(files, {}, key).begin(), files.end());
  std::erase_if(files, [&](const PathPair& file) {
    return !on_either_side(file, "",
                           [&](const std::string& path) { return contract.mentions(path); });
  });
  return files;
}

contracts::Selection select_listed(const Contract& contract, std::vector<PathPair> files,
                                   const sources::Sides& sides, const std::string& mount) {
  contracts::Selection selection{.choice = contracts::Choice::kListed, .mount = mount};
  const bool is_recorded = !contract.entry.scenario.empty();
  std::erase_if(files, [&](const PathPair& file) {
    return !is_recorded && !on_either_side(file, mount, [&](const std::string& path) {
      return contract.mentions(path) && !contract.excludes(path);
    });
  });
  for (const PathPair& file : files) {
    if (on_either_side(file, mount,
                       [&](const std::string& path) { return contract.names(path); })) {
      selection.named.insert(file.name());
    }
  }
  for (const std::string& pattern : contract.patterns()) {
    const std::string constant = seen_from(mount, pattern);
    const std::string module = sources::file_of(constant);
    const PathPair file{sides.before.tree->exists(module) ? constant : "",
                        sides.after.tree->exists(module) ? constant : ""};
    if (module != constant && !file.name().empty()) {
      files.push_back(file);
      selection.named.insert(constant);
    }
  }
  selection.files = std::move(files);
  return selection;
}

bool is_for_code(const Contract& contract) {
  return !contract.entry.kind.empty() &&
         contracts::kind_named(contract.entry.kind).form == contracts::Form::kCode;
}

std::vector<PackagePair> select_packages(const Contract& contract, const Layout& layout) {
  if (!is_for_code(contract)) {
    return {};
  }
  std::vector<PackagePair> packages = layout.members();
  std::erase_if(packages, [&](const PackagePair& package) {
    return !(package.after && contract.names_package(*package.after)) &&
           !(package.before && contract.names_package(*package.before));
  });
  return packages;
}

std::vector<PathPair> select_candidates(const std::vector<PathPair>& files, const Layout& layout,
                                        const std::string& folder,
                                        const std::set<std::string>& taken,
                                        const PathRules& irrelevant) {
  std::vector<PathPair> candidates;
  for (const PathPair& file : files) {
    const std::string& path = file.name();
    if (!contracts::may_be_contract(path) || !is_within(path, folder) || taken.contains(path)) {
      continue;
    }
    const std::optional<bool> is_irrelevant = irrelevant.lists(path);
    // The second test is slower, and only spares a package that is itself called `test`.
    const bool is_out_of_bounds =
        contracts::is_never_searched(path) &&
        contracts::is_never_searched(seen_from(layout.member_folder(path), path));
    if (!is_irrelevant.value_or(is_out_of_bounds) &&
        (file_name(path) != "package.json" || is_own_manifest(path, layout))) {
      candidates.push_back(file);
    }
  }
  return candidates;
}

}  // namespace semproof::evidence
