#include "gates/contracts/seed/files.h"

#include "gates/config/sections/seeds.h"
#include "gates/workspace/files.h"
#include "ledgers/seed/lint.h"
#include "validator/base/sequence.h"

namespace semproof::seed {

void SeedFiles::add(std::string bytes, const std::string& name, Mode default_mode) {
  names.push_back(name);
  std::vector<Document> read = read_documents(std::move(bytes), name, {.keep_source = false});
  if (read.empty()) {
    throw InputError({name}, "the file is empty", "write [] for no datasets");
  }
  for (Document& document : read) {
    append(datasets,
           read_datasets(documents.emplace_back(std::move(document)), default_mode, findings));
  }
}

std::vector<Finding> findings_of(const SeedFiles& files, const std::optional<Objects>& objects,
                                 const Config& config) {
  const std::vector<Mode>& modes = config.get<SeedSettings>().modes;
  std::vector<Finding> findings = files.findings;
  append(findings, lint(files.datasets, objects ? &*objects : nullptr, modes));
  return findings;
}

std::vector<Finding> check_configured(const Config& config, const FileTree& tree) {
  const auto& settings = config.get<SeedSettings>();
  if (settings.files.empty()) {
    return {};
  }
  const std::string objects_path = settings.objects.value_or("");
  SeedFiles files;
  for (const std::string& path : tree.list()) {
    const auto covers = [&](const Glob& glob) {
      return glob.covers(relative_path("/" + path, "/" + config.folder()));
    };
    if (path != objects_path && syntax_of(path) && any_of(settings.files, covers)) {
      files.add(tree.read(path), path, settings.default_mode);
    }
  }
  if (files.names.empty()) {
    throw InputError(settings.files_location, "no seed file lies here");
  }
  return findings_of(
      files,
      objects_path.empty() ? std::nullopt : std::optional(read_objects(tree.load(objects_path))),
      config);
}

}  // namespace semproof::seed
