#include "gates/contracts/offered.h"

#include "gates/config/path_rules.h"
#include "gates/contracts/irrelevant.h"
#include "gates/workspace/files.h"
#include "ledgers/manifest/manifest.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"

namespace semproof::contracts {
namespace {

/// Where the entry points and the commands lead, from the package's folder.
std::vector<std::string> targets_of(const FileTree& tree, const std::string& folder) {
  const std::string path = join_path(folder, "package.json");
  if (!tree.exists(path)) {
    return {};
  }
  Value package;
  try {
    package = tree.load(path, {.repeated_keys = RepeatedKeys::kKeep}).root;
  } catch (const InputError&) {
    // Whoever needs the package reports what is wrong with it.
    return {};
  }
  std::vector<std::string> targets;
  const manifest::ExportMap entries = manifest::entry_points(package);
  for (const manifest::Target& target : entries.targets()) {
    if (target.answer == manifest::Answer::kFile) {
      targets.push_back(normalise_path(target.text));
    }
  }
  for (const auto& [name, command] : manifest::commands_of(package)) {
    targets.push_back(normalise_path(command.file));
  }
  return targets;
}

/// `./src/*.ts` is not meant to offer `src/a.test.ts`, so a star counts only in a listed folder.
bool leads_to(const std::string& target, const std::string& file) {
  const std::string folder = target.substr(0, target.rfind('/', target.find('*')) + 1);
  const bool is_listed_folder = !folder.empty() && !irrelevant_as(folder + "index.js").empty();
  return is_listed_folder ? file.starts_with(folder) : file == target || file == target + ".js";
}

}  // namespace

bool OfferedFiles::has(const std::string& folder, const std::string& path) {
  const std::string file = seen_from(folder, path);
  if (irrelevant_as(file).empty()) {
    return false;
  }
  const auto [known, is_new] = targets_by_folder_.try_emplace(folder);
  if (is_new) {
    known->second = targets_of(tree_, folder);
  }
  return any_of(known->second, [&](const std::string& target) { return leads_to(target, file); });
}

}  // namespace semproof::contracts
