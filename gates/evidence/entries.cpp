#include "gates/evidence/entries.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "gates/config/sections/seeds.h"
#include "gates/sources/contract_file.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::evidence {
namespace {

bool any_covers(const std::vector<Glob>& globs, const std::string& folder,
                const std::string& path) {
  return !globs.empty() && any_of(globs, [seen = seen_from(folder, path)](const Glob& glob) {
    return glob.covers(seen);
  });
}

std::vector<Contract> entries_of(const Config& config, Author author) {
  std::vector<Contract> contracts =
      mapped(config.get<ContractSettings>().entries, [&](const ContractEntry& entry) {
        return Contract{entry, config.folder(), author, {}, author == Author::kBase};
      });
  if (const std::vector<Glob>& seeds = config.get<SeedSettings>().files; !seeds.empty()) {
    contracts.push_back({{.included = seeds}, config.folder(), author, {}, true});
  }
  return contracts;
}

/// All that decides what measuring an entry gives.
auto substance_of(const ContractEntry& entry) {
  const auto pattern = [](const Glob& glob) { return glob.pattern(); };
  return std::tuple(mapped(entry.included, pattern), mapped(entry.excluded, pattern), entry.role,
                    entry.strict, entry.kind, entry.package, entry.authorable, entry.baseline,
                    entry.scenario, entry.probe);
}

}  // namespace

std::string Contract::anchor() const {
  return entry.included.empty() ? entry.scenario : patterns().front();
}

std::vector<std::string> Contract::patterns() const {
  return mapped(entry.included, [this](const Glob& glob) {
    const std::string_view pattern = glob.pattern();
    return normalise_path(join_path(folder, pattern.substr(pattern.starts_with('/') ? 1 : 0)));
  });
}

bool Contract::mentions(const std::string& path) const {
  return any_covers(entry.included, folder, path);
}

bool Contract::excludes(const std::string& path) const {
  return any_covers(entry.excluded, folder, path);
}

bool Contract::names(const std::string& path) const {
  const std::string seen = seen_from(folder, path);
  const std::string ending = "*" + path.substr(std::min(path.rfind('.'), path.size()));
  const bool has_odd_ending = ending != "*" && !sources::has_document_name(path);
  return any_of(entry.included, [&](const Glob& glob) {
    const std::string& pattern = glob.pattern();
    // `{a,b}.json` names two files, where `*.json` and a folder name none.
    const bool is_spelled_out =
        pattern.find_first_of("*?[") == std::string::npos || normalise_path(pattern) == seen;
    return (is_spelled_out && !pattern.ends_with('/') && !pattern.ends_with('.') &&
            (glob.matches(seen) || normalise_path(pattern) == seen)) ||
           (has_odd_ending && pattern.ends_with(ending));
  });
}

bool Contract::names_package(const std::string& package_folder) const {
  const std::string seen = seen_from(folder, package_folder.empty() ? "." : package_folder);
  const std::string manifest = normalise_path(join_path(seen, "package.json"));
  return !excludes(join_path(package_folder, "package.json")) &&
         any_of(entry.included, [&](const Glob& glob) {
           const std::string pattern = normalise_path(glob.pattern());
           return pattern == normalise_path(seen) || (seen != "." && glob.matches(seen)) ||
                  (pattern.ends_with("package.json") && glob.matches(manifest));
         });
}

PathRules Contract::path_rules() const {
  PathRules rules{folder};
  for (const Glob& glob : entry.included) {
    rules.entries.push_back({glob, false});
  }
  for (const Glob& glob : entry.excluded) {
    rules.entries.push_back({glob, true});
  }
  return rules;
}

std::vector<Contract> contracts_of(const Branch& branch, Author author) {
  const bool is_branch = author == Author::kBranch;
  std::multimap<std::string, ContractEntry> others;
  for (Contract& other : entries_of(is_branch ? branch.old_config : branch.config, author)) {
    others.emplace(other.anchor(), std::move(other.entry));
  }
  std::vector<Contract> contracts =
      entries_of(is_branch ? branch.config : branch.old_config, author);
  for (Contract& contract : contracts) {
    const auto [first, last] = others.equal_range(contract.anchor());
    const auto same = std::find_if(first, last, [&](const auto& other) {
      return substance_of(other.second) == substance_of(contract.entry);
    });
    if (first != last) {
      contract.counterpart = (same != last ? same : first)->second;
    }
  }
  return contracts;
}

bool is_kept(const Contract& contract, const Branch& branch) {
  return contract.counterpart &&
         substance_of(*contract.counterpart) == substance_of(contract.entry) &&
         !std::ranges::binary_search(branch.touched, contract.entry.scenario);
}

}  // namespace semproof::evidence
