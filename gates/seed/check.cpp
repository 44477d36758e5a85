#include <fmt/core.h>

#include "gates/seed/files.h"
#include "gates/workspace/files.h"
#include "ledgers/seed/lint.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::seed {
namespace {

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

}  // namespace

Report check(const Request& request) {
  const SeedFiles files(request);
  const std::optional<Objects> objects = load_objects(request);
  Report report{.command = "seed check", .findings = findings_of(files, objects, request.config)};
  for (const std::string& name : files.names) {
    report.subjects.push_back(
        {.name = name, .valid = !any_of(report.findings, [&](const Finding& finding) {
                         return finding.subject == name && finding.severity == Severity::kError;
                       })});
  }
  report.verdict = verdict_of(report.findings);
  report.summary = fmt::format("{} in {}", counted(files.datasets.size(), "well-formed dataset"),
                               counted(files.names.size(), "file"));
  if (!objects) {
    report.notes.emplace_back("without --objects, fields, values and references were not checked");
  }
  return report;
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
