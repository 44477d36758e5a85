#include <fmt/core.h>

#include <cstdlib>

#include "gates/seed/operands.h"
#include "gates/seed/outcome.h"
#include "gates/seed/sqlite.h"
#include "gates/workspace/files.h"
#include "ledgers/seed/expression.h"
#include "ledgers/seed/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"

namespace semproof::seed {
namespace {

/// `plan.errors` has them all.
constexpr std::size_t kMaxErrorFindings = 1000;

std::string environment_of(const std::string& given) {
  const char* variable = std::getenv("NODE_ENV");
  const std::string name =
      to_lower_ascii(trim(given.empty() && variable != nullptr ? variable : given));
  const std::map<std::string, std::string> known{{"production", "prod"},
                                                 {"prod", "prod"},
                                                 {"development", "dev"},
                                                 {"dev", "dev"},
                                                 {"test", "test"}};
  return known.contains(name) ? known.at(name) : "";
}

Store open_store(const Request& request, const Objects& objects) {
  if (request.write_rows && is_sqlite_file(*request.write_rows)) {
    throw InputError({*request.write_rows}, "this is a database, and --write-rows writes JSON",
                     "name another file");
  }
  if (!request.rows) {
    return {};
  }
  Document rows = is_sqlite_file(*request.rows)
                      ? read_sqlite(*request.rows, objects)
                      : load_document(*request.rows, {.keep_source = false});
  const auto is_known = [&](const Member& table) { return objects.contains(table.key); };
  if (!rows.root.members().empty() && !any_of(rows.root.members(), is_known)) {
    throw InputError(rows.locate(""), "these rows are of none of the objects",
                     "a snapshot is {object: [rows]}");
  }
  return Store(std::move(rows));
}

std::string record_pointer(std::size_t record, const std::string& field) {
  const std::string pointer = append_pointer("/records", record);
  return field.starts_with('(') ? pointer : append_pointer(pointer, field);
}

void warn_of_overwrites(const DatasetResult& result, std::vector<Finding>& findings) {
  const Dataset& dataset = *result.dataset;
  std::map<std::string_view, std::vector<const Overwrite*>> by_column;
  for (const Overwrite& each : result.overwrites) {
    if (!each.from.is_null() && !is_expression(each.to)) {
      by_column[each.column].push_back(&each);
    }
  }
  for (const auto& [column, overwrites] : by_column) {
    const Overwrite& first = *overwrites.front();
    Finding& finding = findings.emplace_back(dataset.finding(
        kSeedOverwrite, "overwrites_value", record_pointer(first.record, first.column),
        fmt::format("the replay reverts `{}` from {} to {}{}", column, abbreviate(first.from, 40),
                    abbreviate(first.to, 40),
                    overwrites.size() > 1 ? fmt::format(", and overwrites it in {}",
                                                        counted(overwrites.size() - 1, "more row"))
                                          : "")));
    finding.hint = fmt::format(
        "if the stored value has moved on, add: columns: {{{}: {{applyOn: create}}}}", column);
  }
}

void add_findings(const DatasetResult& result, std::vector<Finding>& findings) {
  const Dataset& dataset = *result.dataset;
  for (const LoadError& error :
       std::span(result.errors).first(std::min(result.errors.size(), kMaxErrorFindings))) {
    findings.push_back(dataset.finding(kSeedLoadError, "load_error",
                                       record_pointer(error.record, error.field), error.message));
  }
  warn_of_overwrites(result, findings);
  std::set<std::pair<std::string, bool>> seen;
  for (const auto& [record, field, decides] : result.unevaluated) {
    if (seen.emplace(field, decides).second) {
      Finding& finding = findings.emplace_back(
          dataset.finding(kSeedUnevaluated, "not_evaluated", record_pointer(record, field),
                          fmt::format("the expression {} is not evaluated{}",
                                      abbreviate(dataset.records[record][field]["source"], 60),
                                      decides ? ", so the counts are not certain" : "")));
      finding.effect = decides ? std::optional(Effect::kUndecided) : std::nullopt;
    }
  }
}

void tabulate(const Load& result, Report& report) {
  Section counts{
      .title = "Datasets, in load order",
      .columns = {"object", "mode", "insert", "update", "skip: present", "skip: no row", "error"}};
  Section changes{.title = "Columns that would change",
                  .columns = {"object", "record", "column", "from", "to"}};
  for (const DatasetResult& each : result.results) {
    const Dataset& dataset = *each.dataset;
    std::vector<std::string>& row =
        counts.rows.emplace_back(std::vector{dataset.object, std::string(to_string(dataset.mode))});
    for (const std::size_t count : {each.inserted, each.updated, each.skipped - each.without_row,
                                    each.without_row, each.errored}) {
      row.push_back(std::to_string(count));
    }
    for (const Overwrite& change : each.overwrites) {
      changes.rows.push_back(
          {dataset.object,
           replace_all(dataset.key_of(dataset.records[change.record]), "\x1F", ", "), change.column,
           abbreviate(change.from, 30),
           is_expression(change.to) ? "(not evaluated)" : abbreviate(change.to, 30)});
    }
  }
  for (Section* section : {&counts, &changes}) {
    if (!section->rows.empty()) {
      report.sections.push_back(std::move(*section));
    }
  }
}

void add_notes(const Load& result, const Objects& objects, const LoadOptions& options,
               Report& report) {
  if (options.environment.empty()) {
    report.notes.emplace_back(
        "the environment is unknown, so every dataset loads; name it with --env");
  }
  for (const std::vector<std::string>& cycle : result.order.cycles) {
    report.notes.push_back("these refer to each other, so they need the second pass: " +
                           join(cycle, " → "));
  }
  std::vector<std::string> scripted = result.order.objects;
  std::erase_if(scripted, [&](const std::string& name) {
    return !objects.contains(name) || objects.at(name).other_validations == 0;
  });
  if (!scripted.empty()) {
    report.notes.push_back("validations other than state machines are not modelled: " +
                           list_in_words(scripted));
  }
}

}  // namespace

Report plan(const Request& request) {
  SeedFiles files;
  add_operands(request, files);
  const std::optional<Objects> objects = load_objects(request);
  if (!objects) {
    throw InputError({}, "a plan needs the objects' definitions", "pass --objects FILE");
  }
  std::vector<std::string> inputs = files.names;
  inputs.push_back(request.objects.value_or(request.config.file()));
  if (request.write_rows && holds(mapped(inputs, real_path), real_path(*request.write_rows))) {
    throw InputError({*request.write_rows}, "--write-rows would replace this input",
                     "name another file");
  }
  LoadOptions options = request.options;
  options.environment = environment_of(options.environment);
  Store store = open_store(request, *objects);
  const Load result = files.findings.empty()
                          ? load(files.datasets, *objects, store, options)
                          : Load{.thrown = "the seeds are refused before any write"};
  if (!options.fail_at.empty() && result.thrown.empty()) {
    throw InputError({}, "--fail-at names " + options.fail_at + ", which is not in this load");
  }

  Report report{.command = "seed plan", .findings = files.findings};
  if (result.order.refusing != nullptr) {
    report.findings.push_back(result.order.refusing->finding(kSeedOrder, "invalid_dependency",
                                                             "/dependsOn", result.order.refusal));
  }
  for (const DatasetResult& each : result.results) {
    add_findings(each, report.findings);
  }
  report.subjects =
      mapped(files.names, [](const std::string& name) { return Subject{.name = name}; });
  report.fields.set("plan", plan_value(result, store, options, !files.datasets.empty()));
  const Value& reseed = report.fields["plan"]["reseed"];
  report.summary = fmt::format(
      "{} to insert, {} to update, {} to skip, {}{}; a reseed answers {}",
      result.total(&DatasetResult::inserted), result.total(&DatasetResult::updated),
      result.total(&DatasetResult::skipped), counted(result.error_count(), "error"),
      result.thrown.empty() ? "" : "; " + result.thrown,
      trim(fmt::format("{} {}", reseed["status"].as_integer(), reseed["code"].as_string())));
  report.verdict = result.succeeded() ? verdict_of(report.findings) : Verdict::kFail;
  tabulate(result, report);
  add_notes(result, *objects, options, report);
  if (request.write_rows) {
    write_file_atomically(*request.write_rows, to_pretty_json(store.release_snapshot()) + "\n");
  }
  return report;
}

}  // namespace semproof::seed
