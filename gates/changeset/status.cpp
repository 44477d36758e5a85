#include "gates/changeset/status.h"

#include <fmt/core.h>

#include "gates/config/branch.h"
#include "gates/packages/changeset_faults.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::changeset {
namespace {

Value describe(const Package& package, const Release& release) {
  Value ids = Value::array();
  for (const std::string& id : release.changesets) {
    ids.push_back(Value::string(id));
  }
  Value fields;
  fields.set("name", Value::string(package.name))
      .set("level", Value::string(std::string(to_string(release.level))))
      .set("current", Value::string(package.version))
      .set("next", Value::string(release.next))
      .set("cause", Value::string(release.cause))
      .set("changesets", std::move(ids));
  return fields;
}

}  // namespace

Report status(const FileTree& tree, const Workspace& workspace) {
  Report report{.command = "changeset status", .findings = workspace.findings};
  const std::vector<Changeset> changesets = read_pending(tree, workspace, report.findings);
  for (const Changeset& changeset : changesets) {
    const std::vector<Finding> faults = lint_names(changeset, workspace);
    report.findings.insert(report.findings.end(), faults.begin(), faults.end());
  }

  Section table{.title = "Releases", .columns = {"package", "level", "current", "next", "because"}};
  Value packages = Value::array();
  for (const auto& [name, release] :
       plan_releases(workspace.packages, workspace.settings, changesets)) {
    const Package& package = *workspace.find(name);
    packages.push_back(describe(package, release));
    table.rows.push_back({name, std::string(to_string(release.level)), package.version,
                          release.next, release.cause});
  }
  report.fields.set("packages", std::move(packages));
  report.fields.set("changesets_version",
                    count_value(static_cast<std::size_t>(workspace.settings.edition)));
  const std::size_t waiting = count_of(changesets, [&](const Changeset& changeset) {
    return !workspace.settings.has_prereleased(changeset);
  });
  report.summary = fmt::format("{} to release, from {}", counted(table.rows.size(), "package"),
                               counted(waiting, "changeset"));
  if (!table.rows.empty()) {
    report.sections.push_back(std::move(table));
  }
  if (workspace.settings.in_pre_mode()) {
    report.notes.push_back("pre mode is on, with the tag " + workspace.settings.pre->tag);
  }
  report.verdict = verdict_of(report.findings);
  return report;
}

Report status(const std::optional<std::string>& config_path) {
  const std::string root = nearest_folder_with(".git").value_or(
      nearest_folder_with(kChangesetFolder).value_or(real_path(".")));
  const Config config = find_config_below(root, config_path);
  const std::optional<GitRepository> repository = GitRepository::find(root);
  const FileTreePtr tree = repository ? work_tree(*repository) : folder_tree(root);
  const Workspace workspace = read_workspace(*tree, project_folder(root, config), config);
  if (!is_folder(join_path(join_path(root, workspace.folder), kChangesetFolder))) {
    throw NotMeasured(
        {root}, "there is no .changeset folder here or above",
        "run this in a project that uses Changesets, or run `semproof changeset write`");
  }
  return status(*tree, workspace);
}

}  // namespace semproof::changeset
