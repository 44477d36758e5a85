#include <fmt/core.h>

#include "gates/contracts/rules.h"
#include "gates/policy/changesets.h"
#include "gates/policy/rules.h"
#include "gates/workspace/glob.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::policy {
namespace {

using changeset::Disposition;
using changeset::MigrationMarker;

/// Whether the name stands in the text on its own, and not as a part of a longer one.
bool mentions(std::string_view text, std::string_view name) {
  const auto continues = [](char c) { return is_word_character(c) || c == '-'; };
  for (std::size_t at = text.find(name); at != std::string_view::npos;
       at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !continues(text[at - 1])) && (end == text.size() || !continues(text[end]))) {
      return true;
    }
  }
  return false;
}

/// The names and contents of the registry's files.
std::string registry_text(const FileTree& tree, const std::vector<std::string>& registry) {
  const std::vector<Glob> globs(registry.begin(), registry.end());
  std::string text;
  for (const std::string& path : tree.list()) {
    if (any_of(globs, [&](const Glob& glob) { return glob.covers(path); })) {
      text += path + "\n" + tree.read(path) + "\n";
    }
  }
  return text;
}

std::string fault_in_ids(const MigrationMarker& marker, const Evidence& evidence) {
  const std::string before = registry_text(*evidence.branch.before, evidence.conventions.registry);
  const std::string after = registry_text(*evidence.branch.after, evidence.conventions.registry);
  const auto is_new = [&](const std::string& id) { return !mentions(before, id); };
  for (const std::string& id : marker.operands) {
    if (!mentions(after, id)) {
      return fmt::format("the registry has no `{}`", id);
    }
    if (marker.disposition == Disposition::kAlreadyRegistered && is_new(id)) {
      return fmt::format("`{}` was not registered at the merge base", id);
    }
  }
  return marker.disposition == Disposition::kRegistered && !any_of(marker.operands, is_new)
             ? "this branch registers none of these ids"
             : "";
}

std::string fault_in_symbols(const MigrationMarker& marker, const Evidence& evidence) {
  for (const std::string_view operand : marker.operands) {
    const std::string place(operand.substr(0, operand.find('#')));
    const std::string_view name = operand.substr(operand.find('#') + 1);
    if (marker.disposition == Disposition::kRuntimeExportRetired) {
      if (evidence.old_workspace.find(place) == nullptr) {
        return fmt::format("{} was no package of the workspace", place);
      }
      continue;
    }
    const auto has_it = [&](const FileTreePtr& tree) {
      return tree->exists(place) && mentions(tree->read(place), name.substr(0, name.find('.')));
    };
    if (!has_it(evidence.branch.after) && !has_it(evidence.branch.before)) {
      return fmt::format("{} has no `{}`", place, name);
    }
  }
  return "";
}

std::string fault_in(const changeset::Changeset& changeset, const Evidence& evidence) {
  const MigrationMarker& marker = changeset.markers.front();
  const Disposition disposition = marker.disposition;
  if (disposition == Disposition::kRegistered || disposition == Disposition::kAlreadyRegistered) {
    return fault_in_ids(marker, evidence);
  }
  for (const changeset::Bump& bump : changeset.bumps) {
    const changeset::Package* package = evidence.workspace.find(bump.package);
    if (disposition == Disposition::kUnpublished && package != nullptr && !package->is_private) {
      return bump.package + " is not private";
    }
    const auto change = evidence.packages.find(bump.package);
    if (!marker.operands.empty() && change != evidence.packages.end() &&
        change->second.kind == changeset::ProtocolKind::kNarrowed) {
      return fmt::format("a schema of {} narrows too", bump.package);
    }
  }
  const std::uint32_t line =
      changeset::find_rewrite_instructions(changeset.body, changeset.body_line);
  if (line != 0 && (disposition == Disposition::kNoMigrationPrescription ||
                    disposition == Disposition::kRuntimeInterfaceOnly)) {
    return fmt::format("line {} tells users what to rewrite", line);
  }
  return fault_in_symbols(marker, evidence);
}

}  // namespace

std::vector<Finding> check_marker(const changeset::Changeset& changeset, const Evidence& evidence) {
  if (!evidence.conventions.needs_migration || changeset.breaking_signs().empty() ||
      changeset.markers.size() != 1 || !changeset.markers[0].fault.empty()) {
    return {};
  }
  const MigrationMarker& marker = changeset.markers.front();
  const bool needs_registry = marker.disposition == Disposition::kRegistered ||
                              marker.disposition == Disposition::kAlreadyRegistered;
  if (needs_registry && evidence.conventions.registry.empty()) {
    Finding finding(contracts::kContractUnmeasured, changeset.locate(marker.line),
                    "there is no registry to look these ids up in");
    finding.effect = Effect::kUndecided;
    finding.hint = "name its files as `changesets.registry` in semproof.yaml";
    return {finding};
  }
  const std::string fault = fault_in(changeset, evidence);
  if (fault.empty()) {
    return {};
  }
  return {Finding(kMigrationUntrue, changeset.locate(marker.line),
                  fmt::format("the marker says {}, but {}", to_string(marker.disposition), fault))};
}

}  // namespace semproof::policy
