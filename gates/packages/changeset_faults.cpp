#include "gates/packages/changeset_faults.h"

#include <fmt/core.h>

#include <algorithm>

#include "gates/packages/rules.h"
#include "gates/workspace/files.h"
#include "validator/base/spelling.h"
#include "validator/document/writer.h"

namespace semproof::changeset {
namespace {

Finding& add(std::vector<Finding>& findings, const Rule& rule, Location where, std::string message,
             std::string_view identity) {
  Finding& finding = findings.emplace_back(rule, std::move(where), std::move(message));
  finding.identity = identity;
  finding.subject = finding.location.file;
  return finding;
}

void lint_line(const Line& line, bool required, std::string_view forms, const std::string& file,
               std::vector<Finding>& findings) {
  const Location where{file, {std::max(line.number, 1U), 1}};
  const auto report = [&](const Rule& rule, std::string message) -> Finding& {
    Finding& finding = add(findings, rule, where, std::move(message), line.key);
    finding.source_line = line.text;
    finding.hint = fmt::format("write, on a line of its own, `{}: ` and then {}", line.key, forms);
    return finding;
  };
  if (line.reading == Reading::kMalformed) {
    report(kDeclarationMalformed,
           fmt::format("the {} line cannot be read: {}", line.key, line.fault));
  } else if (line.reading == Reading::kNearMiss) {
    report(required ? kDeclarationMissing : kDeclarationNearMiss,
           fmt::format("this is not read as a {} line: {}", line.key, line.fault));
  } else if (line.reading == Reading::kAbsent && required) {
    report(kDeclarationMissing, fmt::format("there is no {} line", line.key));
  }
}

void lint_markers(const Changeset& changeset, const Conventions& conventions,
                  std::vector<Finding>& findings) {
  const std::vector<std::string> signs = changeset.breaking_signs();
  if (signs.empty()) {
    return;
  }
  const std::size_t first = findings.size();
  if (changeset.markers.empty() && conventions.needs_migration) {
    add(findings, kMigrationMissing, changeset.locate(changeset.body_line),
        fmt::format("the changeset is breaking ({}) and has no migration marker", signs.front()),
        "marker")
        .hint = kMarkerForms;
  }
  for (const MigrationMarker& marker : changeset.markers) {
    const bool extra = &marker != &changeset.markers.front();
    if (extra || !marker.fault.empty()) {
      const std::string fault = extra ? "a changeset may have only one" : marker.fault;
      add(findings, kMigrationMalformed, changeset.locate(marker.line),
          "the migration marker is refused: " + fault, fault);
    }
  }
  for (std::size_t index = first; index < findings.size() && !conventions.needs_migration;
       ++index) {
    findings[index].severity = Severity::kWarning;
  }
}

}  // namespace

std::optional<Changeset> read_or_report(std::string_view text, const std::string& file,
                                        Edition edition, std::vector<Finding>& findings) {
  try {
    return read_changeset(text, file, edition);
  } catch (const InputError& error) {
    const bool is_note = edition == Edition::kTwo && is_changeset_name(file_name(file), edition) &&
                         !is_changeset_name(file_name(file), Edition::kThree);
    add(findings, kChangesetUnreadable, error.location(), error.cause(), error.cause()).hint =
        is_note ? "Changesets 2 takes this file for a changeset; move it, or upgrade to 3"
                : error.remedy();
    return std::nullopt;
  }
}

std::vector<Finding> lint_declarations(const Declarations& declarations, const std::string& file,
                                       const Conventions& conventions) {
  std::vector<Finding> findings;
  const auto& [contract, clause, protocol] = declarations;
  lint_line(contract, conventions.needs_contract_line, "widening, narrowing, both or none", file,
            findings);
  lint_line(clause, conventions.needs_clause_line,
            "yes (widening), yes (narrowing), no (narrowing) or no", file, findings);
  lint_line(protocol, conventions.needs_protocol_line, "added, narrowed, semantic or none", file,
            findings);

  if (contract.declared() && clause.declared() && contract.direction != clause.direction) {
    add(findings, kDeclarationConflict, {file, {clause.number, 1}},
        fmt::format("`{}` disagrees with `{}`", clause_line(clause.direction),
                    contract_line(contract.direction)),
        kClauseKey);
  }
  const std::optional<Direction> direction = declarations.direction();
  if (protocol.kind == ProtocolKind::kNarrowed && !direction.value_or(Direction{}).narrows) {
    Finding& finding = add(findings, kDeclarationConflict, {file, {protocol.number, 1}},
                           "the kind `narrowed` needs a declared narrowing", kProtocolKey);
    finding.hint =
        fmt::format("write `{}`", clause_line({direction.value_or(Direction{}).widens, true}));
    finding.severity = direction ? Severity::kError : Severity::kWarning;
  }
  return findings;
}

std::vector<Finding> lint_changeset(const Changeset& changeset, const Conventions& conventions) {
  std::vector<Finding> findings =
      lint_declarations(changeset.declarations, changeset.file, conventions);
  if (changeset.has_preamble) {
    add(findings, kChangesetPreamble, changeset.locate(1),
        "the text before the first `---` will not reach the changelog", "preamble");
  }
  if (changeset.bumps.empty()) {
    Finding& finding = add(findings, kChangesetEmpty, changeset.locate(1),
                           "the changeset names no package", "empty");
    if (conventions.refuses_empty) {
      finding.hint = "name the packages that change, or remove the file";
    } else {
      finding.severity = Severity::kNote;
    }
  }
  lint_markers(changeset, conventions, findings);
  return findings;
}

std::vector<Finding> lint_names(const Changeset& changeset, const Workspace& workspace) {
  std::vector<Finding> findings;
  const Bump* skipped = nullptr;
  const Bump* released = nullptr;
  for (const Bump& bump : changeset.bumps) {
    if (workspace.is_member(bump.package)) {
      const Package& package = *workspace.find(bump.package);
      const bool versioned_elsewhere = !package.location.file.ends_with(".json");
      (workspace.settings.skips(package) && !versioned_elsewhere ? skipped : released) = &bump;
      continue;
    }
    std::vector<std::string_view> names;
    names.reserve(workspace.packages.size());
    for (const Package& package : workspace.packages) {
      names.emplace_back(package.name);
    }
    const std::optional<std::string> near = nearest_name(bump.package, names);
    add(findings, kPackageUnknown, {changeset.file, bump.position},
        fmt::format("{} is not a package of this workspace", quote(bump.package)), bump.package)
        .hint = near ? fmt::format("did you mean {}?", quote(*near))
                     : "name a member of the workspace, or one of semproof.yaml's `packages`";
  }
  if (skipped != nullptr && released != nullptr) {
    add(findings, kChangesetMixed, {changeset.file, skipped->position},
        fmt::format("{} is never versioned, so it cannot share a changeset with {}",
                    skipped->package, released->package),
        skipped->package);
  }
  return findings;
}

std::vector<Changeset> read_pending(const FileTree& tree, const Workspace& workspace,
                                    std::vector<Finding>& findings) {
  std::vector<std::string> paths = tree.list_below(join_path(workspace.folder, kChangesetFolder));
  const Edition edition = workspace.settings.edition;
  std::erase_if(paths, [&](const std::string& path) {
    return !workspace.is_pending(path) &&
           (edition == Edition::kTwo || !workspace.is_prereleased(path));
  });
  tree.prefetch(paths);
  std::vector<Changeset> changesets;
  for (const std::string& path : paths) {
    if (std::optional<Changeset> changeset =
            read_or_report(tree.read(path), path, edition, findings)) {
      changesets.push_back(std::move(*changeset));
    }
  }
  return changesets;
}

}  // namespace semproof::changeset
