#include "gates/evidence/evidence.h"

#include <fmt/core.h>

#include <array>

#include "gates/evidence/collector.h"
#include "gates/evidence/coverage.h"
#include "gates/evidence/rules.h"
#include "gates/evidence/survey.h"
#include "validator/base/sequence.h"

namespace semproof::evidence {
namespace {

/// A branch may be there to mend a broken package.json.
changeset::Workspace old_workspace_of(Evidence& evidence, const std::string& folder) {
  const Branch& branch = evidence.branch;
  if (!any_of(branch.touched, changeset::shapes_workspace) &&
      !holds(branch.touched, branch.config.file()) &&
      !holds(branch.touched, branch.old_config.file())) {
    return evidence.workspace;
  }
  try {
    return changeset::read_workspace(*branch.before, folder, branch.old_config);
  } catch (const InputError& error) {
    evidence.notes.push_back(fmt::format("the old workspace cannot be read: {}", error.what()));
    return evidence.workspace;
  }
}

/// A first configuration is no change, unless it lets more pass than none would.
bool may_relax(std::string_view key, const Config& config) {
  if (key == "policy" || key == "preset") {
    return config.get<changeset::Conventions>().policy != changeset::Policy::kSemver;
  }
  constexpr auto kRelaxing = std::to_array<std::string_view>(
      {"unmeasured", "irrelevant", "openapi", "behaviour", "typescript"});
  return holds(kRelaxing, key);
}

std::vector<Finding> changed_settings(const Config& old, const Config& config) {
  std::vector<Finding> findings;
  for (const std::string_view key : {"base", "policy", "preset", "rules", "contracts", "changesets",
                                     "release", "discover", "unmeasured", "irrelevant", "packages",
                                     "openapi", "behaviour", "typescript", "ledger", "seeds"}) {
    if ((old.exists() || may_relax(key, config)) && !config.same_section(old, key)) {
      findings
          .emplace_back(kConfigChanged, config.locate_section(key),
                        fmt::format("this branch changes `{}` in {}", key,
                                    old.exists() ? old.file() : config.file()))
          .identity = key;
    }
  }
  return findings;
}

/// A contract's `package`, or the repository itself, may be named in a changeset like a member.
void enrol_unlisted_packages(Evidence& evidence) {
  for (const auto& [name, change] : evidence.packages) {
    if (!change.removed && evidence.workspace.find(name) == nullptr) {
      evidence.workspace.packages.push_back(change.package);
    }
  }
}

}  // namespace

Evidence gather_evidence(const Request& request) {
  return gather_evidence(Branch::open(request.branch), request);
}

Evidence gather_evidence(Branch opened, const Request& request) {
  Evidence evidence{std::move(opened)};
  const Branch& branch = evidence.branch;
  evidence.notes = branch.notes;
  evidence.findings = changed_settings(branch.old_config, branch.config);
  evidence.conventions = branch.config.get<changeset::Conventions>();
  const std::string folder = changeset::project_folder(branch.repository.root(), branch.config);
  evidence.workspace = changeset::read_workspace(*branch.after, folder, branch.config);
  evidence.old_workspace = old_workspace_of(evidence, folder);

  const Layout layout(branch, evidence.old_workspace, evidence.workspace);
  Collector collector(evidence, layout);
  survey_contracts(evidence, layout, collector, request, folder);
  account_for_changes(evidence, collector, layout, request);
  enrol_unlisted_packages(evidence);

  if (branch.touched.empty() && branch.base == branch.head && !branch.staged && !request.packages) {
    evidence.notes.emplace_back(
        "the base is the current commit, and no file differs from it; --base names another");
  }
  group_repeats(evidence.findings);
  return evidence;
}

}  // namespace semproof::evidence
