#include "gates/policy/directions.h"

#include <fmt/core.h>

#include <span>

#include "gates/packages/changeset_faults.h"
#include "gates/packages/rules.h"
#include "gates/policy/rules.h"
#include "gates/workspace/inputs.h"
#include "validator/base/sequence.h"
#include "validator/document/encoding.h"

namespace semproof::policy {
namespace {

using changeset::Changeset;
using changeset::Declarations;
using changeset::Direction;
using changeset::ProtocolKind;

bool covers(Direction outer, Direction inner) {
  return (outer.widens || !inner.widens) && (outer.narrows || !inner.narrows);
}

/// The evidence since a release spans many branches, whose lines were each held to their own.
bool is_declared_by_branch(const std::string& package, const Assessment& assessment) {
  return assessment.exemption_of(package) == Exemption::kNone &&
         !assessment.baselines.contains(package);
}

/// What several texts declare together, and where the first of them does.
struct Claims {
  std::optional<Direction> direction;
  std::optional<ProtocolKind> kind;
  Location direction_at;
  Location kind_at;
  bool as_clause = false;

  void add(const Declarations& lines, const std::string& file) {
    if (const std::optional<Direction> more = lines.direction(); more && direction) {
      *direction |= *more;
    } else if (more) {
      direction = more;
      as_clause = lines.clause.declared();
      direction_at = {file, {as_clause ? lines.clause.number : lines.contract.number, 1}};
    }
    if (lines.protocol.declared()) {
      kind_at = kind ? kind_at : Location{file, {lines.protocol.number, 1}};
      kind = std::max(kind.value_or(ProtocolKind::kNone), lines.protocol.kind);
    }
  }

  [[nodiscard]] std::string line(Direction of) const {
    return as_clause ? changeset::clause_line(of) : changeset::contract_line(of);
  }
};

void report(const Rule& rule, const Location& where, const PackageChange& change,
            const std::string& said, const std::string& due, std::vector<Finding>& findings) {
  const std::string& name = change.package.name;
  Finding& finding =
      findings.emplace_back(rule, where,
                            fmt::format("`{}` {} the evidence{}", said,
                                        &rule == &kDeclarationUntrue ? "denies" : "goes beyond",
                                        name.empty() ? "" : " for " + name));
  finding.hint = fmt::format("write `{}`", due);
  finding.package = name;
  finding.identity = name + said;
}

void hold_understated(const Claims& claims, const PackageChange& change,
                      std::vector<Finding>& findings) {
  if (claims.direction && !covers(*claims.direction, change.shown)) {
    report(kDeclarationUntrue, claims.direction_at, change, claims.line(*claims.direction),
           claims.line(change.shown), findings);
  }
  if (claims.kind && *claims.kind < change.kind) {
    report(kDeclarationUntrue, claims.kind_at, change, protocol_line(*claims.kind),
           protocol_line(change.kind), findings);
  } else if (claims.kind == ProtocolKind::kNone && change.reworded) {
    findings.emplace_back(kMeaningUnmeasured, claims.kind_at,
                          "a description changed; if its meaning did, the kind is `semantic`");
  }
}

void hold_overstated(const Changeset& changeset, const Evidence& evidence,
                     std::vector<Finding>& findings) {
  std::vector<const PackageChange*> named;
  Level highest = Level::kNone;
  for (const changeset::Bump& bump : changeset.bumps) {
    highest = std::max(highest, bump.level);
    if (const auto change = evidence.packages.find(bump.package);
        change != evidence.packages.end()) {
      named.push_back(&change->second);
    }
  }
  const PackageChange total = total_of(named);
  Claims claims;
  claims.add(changeset.declarations, changeset.file);
  const std::size_t first = findings.size();
  if (claims.direction && !covers(total.possible, *claims.direction)) {
    report(kDeclarationOverstated, claims.direction_at, total, claims.line(*claims.direction),
           claims.line(total.shown), findings);
  }
  if (claims.kind > total.kind && !(claims.kind == ProtocolKind::kSemantic && total.reworded)) {
    report(kDeclarationOverstated, claims.kind_at, total, protocol_line(*claims.kind),
           protocol_line(total.kind), findings);
  }
  for (Finding& finding : std::span(findings).subspan(first)) {
    const bool refused = evidence.conventions.refuses_overstating && total.ceiling == Level::kNone;
    finding.severity = refused ? Severity::kError : Severity::kNote;
  }
  if (evidence.conventions.policy == changeset::Policy::kProtocolKind && claims.kind &&
      (claims.kind == ProtocolKind::kNone) != (highest < Level::kMinor)) {
    findings.emplace_back(
        kKindLevelMismatch, claims.kind_at,
        fmt::format("the kind `{}` goes with {}, and the highest level here is {}",
                    to_string(*claims.kind), highest < Level::kMinor ? "minor" : "patch",
                    to_string(highest)));
  }
}

}  // namespace

PackageChange total_of(const std::vector<const PackageChange*>& changes) {
  PackageChange total;
  for (const PackageChange* change : changes) {
    total.ceiling = std::max(total.ceiling, change->ceiling);
    total.breaking = total.breaking || change->breaking;
    total.shown |= change->shown;
    total.possible |= change->possible;
    total.kind = std::max(total.kind, change->kind);
    total.reworded = total.reworded || change->reworded;
  }
  return total;
}

std::vector<Finding> hold_directions(const Assessment& assessment) {
  const Evidence& evidence = assessment.evidence;
  const std::vector<Changeset>& changesets = assessment.changesets.changesets;
  std::vector<Finding> findings;
  for (const auto& [name, change] : evidence.packages) {
    if (!is_declared_by_branch(name, assessment)) {
      continue;
    }
    Claims claims;
    bool left_unsaid = false;
    const Changeset* unmarked = nullptr;
    bool marked = false;
    for (const Changeset& changeset : changesets) {
      if (const changeset::Bump* bump = changeset.find(name)) {
        claims.add(changeset.declarations, changeset.file);
        // A changeset without a line may be the one that is about the measured change.
        left_unsaid =
            left_unsaid || (bump->level >= change.measured && !changeset.declarations.direction() &&
                            !changeset.declarations.protocol.declared());
        marked = marked || !changeset.markers.empty() || !changeset.breaking_signs().empty();
        unmarked = &changeset;
      }
    }
    if (!left_unsaid) {
      hold_understated(claims, change, findings);
    }
    if (change.breaking && evidence.conventions.needs_migration && unmarked && !marked) {
      findings
          .emplace_back(
              changeset::kMigrationMissing, unmarked->locate(unmarked->body_line),
              fmt::format("the change to {} is breaking, and has no migration marker", name))
          .hint = changeset::kMarkerForms;
    }
  }
  for (const Changeset& changeset : changesets) {
    hold_overstated(changeset, evidence, findings);
  }
  return findings;
}

std::vector<Finding> hold_pull_request(const std::string& file, const Assessment& assessment) {
  const Evidence& evidence = assessment.evidence;
  const std::string name = input_name(file);
  const Declarations lines = changeset::read_declarations(decode_text(read_input(file), name));
  std::vector<Finding> findings = lint_declarations(lines, name, evidence.conventions);
  Claims claims;
  claims.add(lines, name);
  std::vector<const PackageChange*> published;
  for (const auto& [package, change] : evidence.packages) {
    if (is_declared_by_branch(package, assessment)) {
      published.push_back(&change);
    }
  }
  hold_understated(claims, total_of(published), findings);

  Claims others;
  for (const Changeset& changeset : assessment.changesets.changesets) {
    others.add(changeset.declarations, changeset.file);
  }
  const auto conflict = [&](const Location& where, const std::string& said,
                            const std::string& other) {
    findings.emplace_back(
        changeset::kDeclarationConflict, where,
        fmt::format("the pull request says `{}`, and its changesets say `{}`", said, other));
  };
  if (claims.direction && others.direction && claims.direction != others.direction) {
    conflict(claims.direction_at, claims.line(*claims.direction), others.line(*others.direction));
  }
  if (claims.kind && others.kind && claims.kind != others.kind) {
    conflict(claims.kind_at, protocol_line(*claims.kind), protocol_line(*others.kind));
  }
  return findings;
}

}  // namespace semproof::policy
