#include "gates/traffic/probing/probing.h"

#include <fmt/core.h>

#include "gates/traffic/probing/cast.h"
#include "gates/traffic/probing/exploration.h"
#include "gates/traffic/probing/findings.h"
#include "gates/traffic/probing/hosts.h"
#include "gates/traffic/probing/seeding.h"
#include "gates/traffic/session/scenario_secrets.h"
#include "gates/workspace/clock.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::probing {
namespace {

/// The rest of the time is for confirming.
constexpr double kExploringShare = 0.6;

const Description* description_of(const Build& build) {
  return build.description ? &*build.description : nullptr;
}

void add_notes(const Panel& panel, const traffic::Grader& grader, std::size_t explored,
               Report& report) {
  report.summary += ", from " + counted(explored, "request");
  report.fields.set("requests", count_value(explored))
      .set("starts", count_value(panel.starts()))
      .set("confirmed_by", Value::string(panel.can_restart() ? "fresh servers" : "repetition"));
  if (!panel.can_restart()) {
    report.notes.emplace_back(
        "servers that are given by URL cannot be restarted, so findings were confirmed only by "
        "repetition");
  }
  if (const std::map<std::string, std::size_t> noise = grader.noise(); !noise.empty()) {
    report.notes.push_back(
        "treated as noise: " +
        list_in_words(mapped(noise, [](const auto& each) { return each.first; }), 12));
  }
}

}  // namespace

Probed probe(traffic::Scenario scenario, const Build& before, const Build& after,
             const Config& config, const Options& options) {
  for (const Build* build : {&before, &after}) {
    if (!build->url.empty()) {
      require_allowed_host(build->url, options.allowed_hosts);
    } else if (!build->server) {
      throw InputError({scenario.file}, "there is no server to start",
                       "give the scenario a `server`, or pass the URLs of two running ones");
    }
  }
  require_bindable(scenario);
  lift_secrets(scenario);
  std::map<std::string, std::size_t> login_positions = cast_identities(scenario);
  const Description* description =
      before.description ? description_of(before) : description_of(after);
  const std::string base =
      description != nullptr ? base_path_of(steps_with_logins(scenario), description->api) : "";
  const Sources sources{
      scenario, std::move(login_positions),
      draft_requests(description_of(before), description_of(after), base, options.seed),
      description != nullptr ? &description->api : nullptr};
  std::vector<RoutePattern> excluded = mapped(scenario.excluded, RoutePattern::parse);
  append(excluded, mapped(options.excluded, RoutePattern::parse));
  if (options.dry_run) {
    return {{.command = "probe",
             .summary = fmt::format("{} and {} checked, and no request made",
                                    counted(scenario.steps.size(), "step"),
                                    counted(sources.drafts.size(), "operation"))}};
  }
  std::optional<traffic::Conformance> conformance;
  if (description != nullptr) {
    conformance.emplace(description->api, description->load);
  }
  traffic::Grader grader(
      config, {.description = conformance ? &*conformance : nullptr, .strict = options.strict});

  // The panel stops its servers before a signal ends the program.
  const InterruptGuard guard;
  Panel panel(scenario, before, after, options);
  const double start = monotonic_seconds();
  const std::size_t requests = options.requests.value_or(kDefaultRequests);
  Logbook logbook;
  Examiner examiner(panel, grader, logbook, std::move(excluded),
                    {requests, start + (options.time_limit_seconds * kExploringShare)});
  Runner runner(scenario, panel, examiner, logbook, options.seed);
  if (options.progress) {
    options.progress("looking for a request that each operation accepts");
  }
  sow(sources, runner, panel, examiner, logbook);
  explore(scenario, options, runner, examiner, logbook);
  const std::size_t explored = panel.sent();
  const std::vector<Confirmed> confirmed =
      confirm(panel, grader, logbook, {requests, start + options.time_limit_seconds}, options);

  Probed probed = report_on(confirmed, logbook, scenario, options);
  add_notes(panel, grader, explored, probed.report);
  return probed;
}

}  // namespace semproof::probing
