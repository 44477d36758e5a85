#include "gates/evidence/probed.h"

#include "gates/traffic/probing/probing.h"
#include "gates/workspace/files.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"

namespace semproof::evidence {
namespace {

/// `asked` stands in where the side has no scenario of its own, and gains the side's variables.
probing::Build build_of(const FileTree& tree, const std::string& copy, const std::string& path,
                        traffic::Scenario& asked) {
  const traffic::Scenario own = tree.exists(path) ? traffic::read_scenario(tree.load(path)) : asked;
  probing::Build build{.folder = join_path(copy, parent_path(path)),
                       .server = own.server ? own.server : asked.server};
  if (!build.server) {
    throw InputError({path}, "a scenario that `check` runs needs a `server`");
  }
  asked.variables.insert(own.variables.begin(), own.variables.end());
  create_folders(build.folder);
  const std::string document =
      join_path(build.folder, own.openapi.empty() ? asked.openapi : own.openapi);
  if (!asked.openapi.empty() && is_file(document)) {
    build.description = probing::Description::read(document, copy);
  }
  return build;
}

}  // namespace

contracts::Measurement probe_contract(const Contract& contract, const Branch& branch,
                                      const std::string& old_copy, const std::string& new_copy) {
  const ContractEntry& entry = contract.entry;
  const std::string& path = entry.scenario;
  traffic::Scenario scenario = traffic::read_scenario(
      (contract.author == Author::kBase ? branch.before : branch.after)->load(path));
  const probing::Build before = build_of(*branch.before, old_copy, path, scenario);
  const probing::Build after = build_of(*branch.after, new_copy, path, scenario);
  if (!scenario.openapi.empty() && !before.description && !after.description) {
    throw InputError({path}, "its `openapi` names " + scenario.openapi + ", which neither side has",
                     "the path starts at the scenario's folder");
  }
  Report report =
      probing::probe(
          scenario, before, after, branch.config,
          {.requests = entry.probe->requests, .seed = entry.probe->seed, .strict = entry.strict})
          .report;
  contracts::Measurement measurement{.findings = std::move(report.findings), .readings = {{path}}};
  for (Finding& finding : measurement.findings) {
    finding.subject = path;
    for (const std::string& copy : {old_copy, new_copy}) {
      if (is_within(finding.location.file, copy)) {
        finding.location.file = relative_path(finding.location.file, copy);
      }
    }
  }
  Subject subject{.name = path, .file = path, .change = report.change};
  subject.fields.set("requests", report.fields["requests"])
      .set("not_covered", report.fields["not_covered"]);
  measurement.subjects.push_back(std::move(subject));
  measurement.notes =
      mapped(report.notes, [&](const std::string& note) { return path + ": " + note; });
  measurement.notes.insert(measurement.notes.begin(), path + ": probed, with " + report.summary);
  measurement.attribute_to("probe");
  return measurement;
}

}  // namespace semproof::evidence
