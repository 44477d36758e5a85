#include "gates/contracts/seed/files.h"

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

Mode default_mode_of(const Config& config) {
  return parse_mode(config.section("seeds")["default-mode"].as_string()).value_or(Mode::kUpsert);
}

std::vector<Finding> findings_of(const SeedFiles& files, const std::optional<Objects>& objects,
                                 const Config& config) {
  const Value& listed = config.section("seeds")["modes"];
  const std::vector<Mode> modes =
      listed.is_array()
          ? mapped(strings_of(listed), [](const std::string& name) { return *parse_mode(name); })
          : std::vector{Mode::kUpsert, Mode::kUpdate, Mode::kIgnore, Mode::kInsert, Mode::kReplace};
  std::vector<Finding> findings = files.findings;
  append(findings, lint(files.datasets, objects ? &*objects : nullptr, modes));
  return findings;
}

std::vector<Finding> check_configured(const Config& config, const FileTree& tree) {
  const Value& settings = config.section("seeds");
  if (settings.find("path") == nullptr) {
    return {};
  }
  const std::string objects_path =
      settings["objects"].is_string() ? config.resolve(settings["objects"].as_string()) : "";
  const std::vector<Glob> globs = config.globs(settings["path"]);
  SeedFiles files;
  for (const std::string& path : tree.list()) {
    const auto covers = [&](const Glob& glob) {
      return glob.covers(relative_path("/" + path, "/" + config.folder()));
    };
    if (path != objects_path && syntax_of(path) && any_of(globs, covers)) {
      files.add(tree.read(path), path, default_mode_of(config));
    }
  }
  if (files.names.empty()) {
    throw InputError(config.locate(settings["path"]), "no seed file lies here");
  }
  return findings_of(
      files,
      objects_path.empty() ? std::nullopt : std::optional(read_objects(tree.load(objects_path))),
      config);
}

}  // namespace semproof::seed
