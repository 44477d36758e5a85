#include "gates/behaviour/behaviour.h"

#include <fmt/core.h>

#include <set>

#include "gates/config/sections/behaviour.h"
#include "gates/policy/comparison.h"
#include "gates/traffic/comparison/comparison.h"
#include "gates/workspace/files.h"
#include "gates/workspace/inputs.h"
#include "gates/workspace/roots.h"
#include "ledgers/openapi/api.h"
#include "validator/base/text.h"

namespace semproof::behaviour {
namespace {

using traffic::Exchange;
using traffic::Recording;

Recording load(const std::string& path) {
  return Recording(read_document(read_input(path), input_name(path),
                                 {.syntax = Syntax::kJson, .keep_source = false}));
}

std::unique_ptr<traffic::Conformance> load_description(const std::string& path) {
  Roots roots;
  roots.add_with_repository(parent_path(path));
  const auto load_file = [roots](const schema::Request& request) {
    roots.require(request.path, request.referrer);
    return is_file(request.path) ? std::make_shared<const Document>(load_document(request.path))
                                 : nullptr;
  };
  return std::make_unique<traffic::Conformance>(
      openapi::read_api(std::make_shared<const Document>(load_document(path)), load_file),
      load_file);
}

void add_coverage(const std::string& path, const openapi::Api& api, const Recording& after,
                  Report& report) {
  std::set<std::pair<std::string, std::string>> shapes;
  std::set<const openapi::Operation*> exercised;
  for (const Exchange& exchange : after.exchanges) {
    if (shapes.emplace(exchange.method, after.identifiers.shape_of(exchange.path())).second) {
      exercised.insert(api.route(exchange.method, exchange.path()));
    }
  }
  std::vector<std::string> missed;
  for (const auto& [key, operation] : api.operations) {
    if (operation.is_served() && !exercised.contains(&operation)) {
      missed.push_back(operation.name);
    }
  }
  report.fields.set("not_exercised", array_of(missed));
  report.notes.push_back(fmt::format("{} of {} not exercised{}{}",
                                     counted(missed.size(), "operation"), path,
                                     missed.empty() ? "" : ": ", list_in_words(missed)));
  report.sections.push_back(
      {.title = "Operations that were not exercised", .lines = missed, .verbose_only = true});
}

}  // namespace

Report run(const Request& request) {
  const Recording before = load(request.before);
  const Recording after = load(request.after);
  const std::optional<Recording> repeat =
      request.repeat ? std::optional(load(*request.repeat)) : std::nullopt;
  const std::optional<std::string>& openapi =
      request.openapi ? request.openapi : request.config.get<BehaviourSettings>().openapi;
  const std::unique_ptr<traffic::Conformance> description =
      openapi ? load_description(*openapi) : nullptr;
  Report report = compare(before, after, repeat ? &*repeat : nullptr, request.config,
                          {.description = description.get(), .strict = request.strict});
  report.verdict = policy::hold_comparison(report, request.config, {.allow = request.allow});
  if (openapi) {
    add_coverage(*openapi, description->api(), after, report);
  }
  return report;
}

}  // namespace semproof::behaviour
