#include <fmt/core.h>

#include "gates/seed/operands.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::seed {

Report check(const Request& request) {
  SeedFiles files;
  add_operands(request, files);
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

}  // namespace semproof::seed
