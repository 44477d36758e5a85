#include "gates/record/record.h"

#include <fmt/core.h>

#include "gates/traffic/session/variables.h"
#include "gates/workspace/files.h"
#include "gates/workspace/inputs.h"
#include "validator/base/text.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"

namespace semproof::record {

Report run(const std::string& scenario_path, const std::string& output, traffic::Setting setting) {
  const traffic::Scenario scenario =
      traffic::read_scenario(read_document(read_input(scenario_path), input_name(scenario_path)));
  if (setting.dry_run) {
    require_bindable(scenario);
    return {.command = "record",
            .summary = counted(scenario.steps.size(), "request") + " checked, and none made"};
  }
  if (real_path(output) == real_path(scenario_path)) {
    throw InputError({output}, "the recording would replace its own scenario",
                     "name another file with -o");
  }
  setting.folder = parent_path(scenario_path);
  traffic::Recorded recorded = play(scenario, setting);
  write_file_atomically(output, to_pretty_json(recorded.har) + "\n");
  Report report{.command = "record",
                .summary = fmt::format("{} recorded in {}",
                                       counted(scenario.steps.size(), "request"), output)};
  for (const std::vector<std::string>& row : recorded.table.rows) {
    report.subjects.push_back({.name = row[0].empty() ? row[1] : row[0],
                               .fields = Value()
                                             .set("index", count_value(report.subjects.size()))
                                             .set("status", Value::number_from_text(row[2]))});
  }
  report.sections.push_back(std::move(recorded.table));
  return report;
}

}  // namespace semproof::record
