#include "gates/changeset/lint.h"

#include <fmt/core.h>

#include <map>

#include "gates/packages/changeset_faults.h"
#include "gates/packages/edition.h"
#include "gates/packages/rules.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::changeset {
namespace {

Value describe(const Line& line) {
  Value fields;
  fields.set("reading", Value::string(std::string(to_string(line.reading))));
  return fields;
}

Value describe_direction(const DirectionLine& line) {
  Value fields = describe(line);
  fields.set("widens", line.declared() ? Value::boolean(line.direction.widens) : Value());
  fields.set("narrows", line.declared() ? Value::boolean(line.direction.narrows) : Value());
  return fields;
}

Value describe(const MigrationMarker& marker) {
  Value fields;
  fields.set("disposition", Value::string(std::string(to_string(marker.disposition))));
  Value operands = Value::array();
  for (const std::string& operand : marker.operands) {
    operands.push_back(Value::string(operand));
  }
  return std::move(fields.set("operands", std::move(operands)));
}

Value describe(const Changeset& changeset) {
  Value releases = Value::object();
  for (const Bump& bump : changeset.bumps) {
    releases.append(bump.package, Value::string(std::string(to_string(bump.level))));
  }
  const ProtocolLine& protocol = changeset.declarations.protocol;
  const bool has_marker = changeset.markers.size() == 1 && changeset.markers[0].fault.empty();
  Value fields;
  fields.set("releases", std::move(releases))
      .set("breaking", Value::boolean(!changeset.breaking_signs().empty()))
      .set("summary", Value::string(std::string(changeset.summary())))
      .set("clause2", describe_direction(changeset.declarations.clause))
      .set("contract", describe_direction(changeset.declarations.contract))
      .set("metadata_protocol",
           describe(protocol).set("kind", protocol.declared()
                                              ? Value::string(std::string(to_string(protocol.kind)))
                                              : Value()))
      .set("migration", has_marker ? describe(changeset.markers[0]) : Value());
  return fields;
}

Value describe_unreadable() {
  Value fields;
  fields.set("releases", Value()).set("breaking", Value());
  return std::move(fields.set("clause2", describe_direction({})));
}

/// The version of Changesets that reads each folder, by the project that holds the folder.
class Editions {
 public:
  explicit Editions(const Config& config) : config_(config) {}

  Edition of(const std::string& folder) {
    const auto [at, is_new] = known_.try_emplace(folder);
    if (is_new) {
      const std::string start = is_folder(folder) ? folder : ".";
      const std::string root = nearest_folder_with(kChangesetFolder, start).value_or(start);
      at->second = read_edition(*folder_tree(relative_path(root, ".")), "", config_);
    }
    return at->second;
  }

 private:
  const Config& config_;
  std::map<std::string, Edition> known_;
};

std::vector<std::string> pending_folders(Editions& editions) {
  std::optional<std::string> root = nearest_folder_with(kChangesetFolder);
  if (const auto repository = root ? std::nullopt : GitRepository::find()) {
    root = join_path(repository->root(), workspace_folder(*work_tree(*repository), ""));
  }
  const std::string folder = relative_path(join_path(root.value_or("."), kChangesetFolder), ".");
  if (!is_folder(folder)) {
    throw NotMeasured({}, "there is no .changeset folder here or above",
                      "run this in a project that uses Changesets, or name the files");
  }
  const std::string pre = join_path(folder, "pre");
  return is_folder(pre) && editions.of(pre) == Edition::kThree ? std::vector{folder, pre}
                                                               : std::vector{folder};
}

/// A shell's `.changeset/*.md` takes in the folder's README and AGENTS.md, which are no changesets.
std::vector<std::string> list_changesets(const std::vector<std::string>& paths, Editions& editions,
                                         Report& report) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (is_folder(path)) {
      for (const std::string& name : list_folder(path)) {
        if (is_changeset_name(name, editions.of(path))) {
          files.push_back(join_path(path, name));
        }
      }
      continue;
    }
    const std::string name = file_name(path);
    const bool is_note = is_changeset_name(name, Edition::kTwo) &&
                         !is_changeset_name(name, editions.of(parent_path(path)));
    if (is_note || (name == "README.md" && paths.size() > 1)) {
      report.notes.push_back(fmt::format("{} is not a changeset, and was skipped", path));
    } else {
      files.push_back(path);
    }
  }
  return files;
}

}  // namespace

Report lint(const std::vector<std::string>& paths, const Config& config) {
  const auto& conventions = config.get<Conventions>();
  Editions editions(config);
  Report report{.command = "changeset lint"};
  std::size_t faulty = 0;
  for (const std::string& file :
       list_changesets(paths.empty() ? pending_folders(editions) : paths, editions, report)) {
    std::vector<Finding> findings;
    const std::optional<Changeset> changeset =
        read_or_report(file == "-" ? read_standard_input() : read_file(file), file,
                       editions.of(parent_path(file)), findings);
    if (changeset) {
      findings = lint_changeset(*changeset, conventions);
    }
    report.subjects.push_back({.name = file,
                               .valid = changeset.has_value(),
                               .fields = changeset ? describe(*changeset) : describe_unreadable()});
    for (Finding& finding : findings) {
      // The Changesets tool accepts an empty changeset; only `check` may refuse to add one.
      if (finding.rule == &kChangesetEmpty) {
        finding.severity = std::min(finding.severity, Severity::kWarning);
      }
    }
    if (verdict_of(findings) == Verdict::kFail) {
      ++faulty;
    }
    append(report.findings, std::move(findings));
  }
  report.verdict = verdict_of(report.findings);
  const std::size_t count = report.subjects.size();
  const std::string files = fmt::format("{} changeset{}", count, count == 1 ? "" : "s");
  report.summary = faulty == 0 ? files + " read" : fmt::format("faults in {} of {}", faulty, files);
  return report;
}

}  // namespace semproof::changeset
