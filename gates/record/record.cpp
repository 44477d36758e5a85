#include "gates/record/record.h"

#include <fmt/core.h>

#include "gates/traffic/session/scenario_secrets.h"
#include "gates/traffic/session/variables.h"
#include "gates/workspace/files.h"
#include "validator/base/error.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::record {

Report run(const std::string& scenario_path, const std::string& output, traffic::Setting setting) {
  const traffic::Scenario scenario = traffic::load_scenario(scenario_path);
  const std::size_t requests = steps_with_logins(scenario).size();
  if (requests == 0) {
    throw InputError({scenario.file}, "there is no request to make",
                     "add `steps`; only `probe` makes requests from an OpenAPI document");
  }
  if (setting.dry_run) {
    require_bindable(scenario);
    return {.command = "record",
            .summary = counted(requests, "request") + " checked, and none made"};
  }
  if (real_path(output) == real_path(scenario_path)) {
    throw InputError({output}, "the recording would replace its own scenario",
                     "name another file with -o");
  }
  setting.folder = parent_path(scenario_path);
  traffic::Recorded recorded = play(scenario, setting);
  write_file_atomically(output, to_pretty_json(recorded.har) + "\n");
  Report report{.command = "record",
                .summary = fmt::format("{} recorded in {}", counted(requests, "request"), output)};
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
