#include <fmt/core.h>

#include "gates/check/check.h"
#include "gates/policy/directions.h"
#include "gates/policy/levels.h"
#include "gates/report/wording.h"
#include "gates/workspace/files.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::check {
namespace {

using evidence::Evidence;
using evidence::PackageChange;

constexpr std::size_t kMaxBullets = 40;

/// Users' text cannot start a line of its own, a comment or a breaking mark, or drive a terminal.
std::string inert(std::string_view text) {
  const std::string line = printable(join(words(text), " "));
  return replace_all(replace_all(line, "<!--", "<\\!--"), "**", "*\\*");
}

/// The author's own Markdown keeps its lines, and loses only its control characters.
std::string summary_of(const std::string& given) {
  const auto clean = [](std::string_view line) { return printable(replace_all(line, "\t", "  ")); };
  return given.empty() ? "Update the contracts." : join(mapped(split_lines(given), clean), "\n");
}

std::string bullets_of(const Evidence& evidence, const std::vector<changeset::Bump>& bumps) {
  std::vector<const Finding*> causes;
  for (const Finding& finding : evidence.findings) {
    if (finding.effect && finding.level > Level::kNone && finding.waiver.empty() &&
        any_of(bumps, [&](const auto& bump) { return bump.package == finding.package; })) {
      causes.push_back(&finding);
    }
  }
  std::stable_sort(causes.begin(), causes.end(), [](const Finding* left, const Finding* right) {
    return std::pair(left->breaking, left->level) > std::pair(right->breaking, right->level);
  });
  std::string text;
  for (const Finding* cause : std::span(causes).first(std::min(causes.size(), kMaxBullets))) {
    text += fmt::format("- {}{} ({})\n", cause->breaking ? "Breaks: " : "", inert(cause->message),
                        inert(cause->location.file));
  }
  return causes.size() > kMaxBullets
             ? text + fmt::format("- and {} more\n", causes.size() - kMaxBullets)
             : text;
}

std::string lines_of(const PackageChange& total, const changeset::Conventions& conventions) {
  std::string lines;
  if (conventions.needs_clause_line) {
    lines += changeset::clause_line(total.shown) + "\n";
  }
  if (conventions.needs_contract_line || !conventions.needs_clause_line) {
    lines += changeset::contract_line(total.shown) + "\n";
  }
  if (conventions.needs_protocol_line || conventions.policy == changeset::Policy::kProtocolKind) {
    lines += protocol_line(total.kind) + "\n";
  }
  return lines;
}

std::string unused_path(const std::string& folder, std::string_view text) {
  const std::string stem = join_path(folder, "contracts-" + to_hex(hash_bytes(text)).substr(0, 8));
  std::string path = stem + ".md";
  for (int serial = 2; !create_file_atomically(path, text); ++serial) {
    path = fmt::format("{}-{}.md", stem, serial);
  }
  return path;
}

}  // namespace

Report write_changeset(const Request& request, const std::string& summary) {
  const policy::Assessment assessment = policy::assess_branch(request.measure, request.terms);
  const Evidence& evidence = assessment.evidence;
  if (assessment.is_service()) {
    return {.command = "changeset write",
            .summary = "nothing was written: a service needs no changesets"};
  }
  const std::vector<std::string> touched = policy::otherwise_changed_packages(evidence);

  Report report{.command = "changeset write"};
  std::vector<changeset::Bump> bumps;
  std::vector<const PackageChange*> changes;
  for (const policy::PackageLevel& standing : assessment.packages) {
    const Level due =
        std::max(standing.measured, holds(touched, standing.name) ? Level::kPatch : Level::kNone);
    const auto change = evidence.packages.find(standing.name);
    const bool measured = change != evidence.packages.end();
    if (standing.exempt == policy::Exemption::kNone && due > standing.declared &&
        !(measured && change->second.removed)) {
      bumps.push_back({standing.name, due});
      if (measured) {
        changes.push_back(&change->second);
      }
    }
  }
  for (const Finding& finding : evidence.findings) {
    if (finding.effect == Effect::kUndecided && finding.waiver.empty()) {
      report.findings.push_back(finding);
      report.verdict = Verdict::kNotMeasured;
    }
  }
  if (bumps.empty()) {
    report.summary = "nothing was written: what was measured needs no further changeset";
    return report;
  }
  const PackageChange total = policy::total_of(changes);
  const std::string text = changeset::write_changeset(
      bumps,
      fmt::format("{}{}\n\n{}\n{}", total.breaking ? "**BREAKING** " : "", summary_of(summary),
                  bullets_of(evidence, bumps), lines_of(total, evidence.conventions)));
  const std::string& root = evidence.branch.repository.root();
  const std::string path = relative_path(
      unused_path(
          join_path(join_path(root, evidence.workspace.folder), changeset::kChangesetFolder), text),
      root);
  report.summary = "wrote " + path;
  report.fields.set("file", Value::string(path));
  report.sections.push_back(
      {path, mapped(split_lines(text), [](auto line) { return std::string(line); })});
  if (total.breaking && evidence.conventions.needs_migration) {
    report.notes.emplace_back(
        "add the migration marker: only you can say how users get across the break");
  }
  return report;
}

}  // namespace semproof::check
