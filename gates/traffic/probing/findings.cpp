#include "gates/traffic/probing/findings.h"

#include <fmt/core.h>

#include "gates/traffic/probing/rules.h"
#include "gates/traffic/probing/witness.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::probing {
namespace {

using traffic::Scenario;

/// "up to 500 characters", "from 1 up", "any length that was tried".
std::string extent_of(const Limit& limit, const std::optional<Number>& size) {
  if (!size) {
    return limit.is_upper ? "the most that was tried"
                          : (limit.scale == Limit::Scale::kValue ? "the least that was tried"
                                                                 : "an empty one");
  }
  const std::string_view unit =
      limit.scale == Limit::Scale::kValue
          ? ""
          : (limit.scale == Limit::Scale::kLength ? " character" : " item");
  return fmt::format("{} {}{}{}", limit.is_upper ? "up to" : "at least", size->to_string(), unit,
                     unit.empty() || *size == 1 ? "" : "s");
}

Finding limit_finding(const Limit& limit, const Confirmed& confirmed, Location where) {
  const std::string before = extent_of(limit, limit.before);
  const std::string after = extent_of(limit, limit.after);
  Finding finding = change_finding(
      kLimitMoved, std::move(where),
      fmt::format("{} took {}, and now takes {}", ticked(limit.field), before, after),
      confirmed.difference.effect, confirmed.difference.level);
  finding.before = before;
  finding.after = after;
  const auto number = [](const std::optional<Number>& size) {
    return size ? Value::number(*size) : Value();
  };
  finding.fields.set("limit", Value()
                                  .set("field", Value::string(limit.field))
                                  .set("side", Value::string(limit.is_upper ? "most" : "least"))
                                  .set("before", number(limit.before))
                                  .set("after", number(limit.after)));
  return finding;
}

/// `group` are the confirmed differences of one rule that one witness shows.
Finding finding_for(const std::vector<const Confirmed*>& group, const Logbook& logbook,
                    const Scenario& scenario) {
  const Confirmed& first = *group.front();
  const Suspect& suspect = *first.suspect;
  const std::string& route = suspect.last().route;
  const auto operation = logbook.operations.find(route);
  const Location where = operation != logbook.operations.end() ? operation->second.location
                                                               : suspect.last().step.location;
  Finding finding = suspect.limit ? limit_finding(*suspect.limit, first, where)
                                  : finding_of(first.difference, where);
  std::vector<std::string> keys;
  std::vector<std::string> companions;
  std::vector<std::string> routes;
  for (const Confirmed* each : group) {
    keys.push_back(each->cause->key);
    append(routes, each->cause->routes);
    if (each != &first && each->difference.what != first.difference.what) {
      companions.push_back(ticked(each->difference.what));
    }
  }
  sort_distinct(keys);
  sort_distinct(routes);
  std::erase(routes, route);
  finding.message += companions.empty() ? "" : ", and so for " + list_in_words(companions, 8);
  finding.message += fmt::format(
      ", in {}{}", route, suspect.limit || suspect.trial.empty() ? "" : " (" + suspect.trial + ")");
  if (!routes.empty()) {
    finding.hint += fmt::format("{}also seen in {}", finding.hint.empty() ? "" : "\n",
                                list_in_words(routes, 4));
  }
  finding.identity = join(keys, "\n") + (suspect.limit ? "\n" + finding.after : "");
  finding.subject = route;
  finding.witness = witness_of(first, scenario);
  routes.insert(routes.begin(), route);
  finding.fields.set("operations", array_of(routes));
  return finding;
}

std::vector<std::vector<const Confirmed*>> grouped(const std::vector<Confirmed>& confirmed) {
  std::vector<std::vector<const Confirmed*>> groups;
  for (const Confirmed& each : confirmed) {
    auto* group = first_of(groups, [&](const std::vector<const Confirmed*>& members) {
      const Confirmed& first = *members.front();
      return first.suspect->journal == each.suspect->journal &&
             first.suspect->entry == each.suspect->entry &&
             first.difference.rule == each.difference.rule &&
             first.difference.level == each.difference.level;
    });
    (group != nullptr ? *group : groups.emplace_back()).push_back(&each);
  }
  std::stable_sort(groups.begin(), groups.end(), [](const auto& left, const auto& right) {
    return left.front()->difference.level > right.front()->difference.level;
  });
  return groups;
}

Finding undecided(const Rule& rule, Location where, std::string message, std::string hint) {
  Finding finding =
      change_finding(rule, std::move(where), std::move(message), Effect::kUndecided, Level::kNone);
  finding.severity = rule.severity;
  finding.hint = std::move(hint);
  return finding;
}

bool is_covered(const Tally& tally) { return tally.old_accepted + tally.new_accepted > 0; }

void add_gaps(const Logbook& logbook, const Scenario& scenario, const Options& options,
              Report& report) {
  for (const Gap& gap : logbook.gaps) {
    const auto operation = logbook.operations.find(gap.route);
    Finding& finding = report.findings.emplace_back(undecided(
        kProbeIncomplete,
        operation != logbook.operations.end() ? operation->second.location
                                              : Location{scenario.file},
        gap.route.empty() ? gap.cause : fmt::format("{} is not measured: {}", gap.route, gap.cause),
        gap.remedy));
    finding.subject = gap.route;
    finding.identity = gap.route;
  }
  std::vector<std::string> uncovered;
  std::size_t covered = 0;
  for (const auto& [route, tally] : logbook.operations) {
    if (!is_covered(tally)) {
      uncovered.push_back(route);
    }
    covered += is_covered(tally) && !tally.is_login ? 1 : 0;
  }
  report.fields.set("not_covered", array_of(uncovered));
  const std::string message = fmt::format(
      "{} accepted no request, and {} not covered: {}", counted(uncovered.size(), "operation"),
      uncovered.size() == 1 ? "is" : "are", list_in_words(uncovered));
  if (covered == 0 || uncovered.size() > covered ||
      (options.require_coverage && !uncovered.empty())) {
    report.findings.push_back(
        undecided(kOperationUncovered, {scenario.file},
                  uncovered.empty() ? "there was no operation to probe" : message,
                  "give the scenario a step that each accepts; a document's `servers` is not used, "
                  "so a base path belongs in the server's URL"));
  } else if (!uncovered.empty()) {
    report.notes.push_back(message);
  }
}

void add_operations(const Logbook& logbook, Report& report) {
  Section table{
      .title = "Operations",
      .columns = {"operation", "requests", "accepted before", "accepted after", "covered"}};
  for (const auto& [route, tally] : logbook.operations) {
    std::vector<Finding> own;
    for (const Finding& finding : report.findings) {
      if (finding.subject == route) {
        own.push_back(finding);
      }
    }
    Subject subject{.name = route, .change = change_of(own)};
    subject.fields.set("requests", count_value(tally.requests))
        .set("accepted_before", count_value(tally.old_accepted))
        .set("accepted_after", count_value(tally.new_accepted))
        .set("covered", Value::boolean(is_covered(tally)));
    Value access;
    for (const auto& [identity, statuses] : tally.access) {
      access.set(identity, Value()
                               .set("before", Value::integer(statuses.first))
                               .set("after", Value::integer(statuses.second)));
    }
    if (access.is_object()) {
      subject.fields.set("access", std::move(access));
    }
    if (!is_covered(tally)) {
      subject.change->absorb({std::nullopt, std::nullopt, std::nullopt});
    }
    report.subjects.push_back(std::move(subject));
    table.rows.push_back(
        {route, std::to_string(tally.requests), std::to_string(tally.old_accepted),
         std::to_string(tally.new_accepted),
         is_covered(tally) ? "yes" : "no" + (tally.refusal.empty() ? "" : ": " + tally.refusal)});
  }
  report.sections.push_back(std::move(table));
}

void add_access(const Logbook& logbook, const Scenario& scenario, Report& report) {
  std::vector<std::string> names =
      mapped(scenario.identities, [](const auto& each) { return each.name; });
  names.emplace_back(traffic::kAnonymous);
  Section table{
      .title = "What each identity is answered", .columns = {"operation"}, .verbose_only = true};
  append(table.columns, names);
  for (const auto& [route, tally] : logbook.operations) {
    std::vector<std::string> row{route};
    for (const std::string& name : names) {
      const auto known = tally.access.find(name);
      const auto [before, after] = known != tally.access.end() ? known->second : std::pair(0, 0);
      row.push_back(before == after ? (before == 0 ? "" : std::to_string(before))
                                    : fmt::format("{} became {}", before, after));
      table.verbose_only = table.verbose_only && before == after;
    }
    if (!tally.access.empty()) {
      table.rows.push_back(std::move(row));
    }
  }
  if (!table.rows.empty()) {
    report.sections.push_back(std::move(table));
  }
}

}  // namespace

Probed report_on(const std::vector<Confirmed>& confirmed, const Logbook& logbook,
                 const Scenario& scenario, const Options& options) {
  Report report{.command = "probe"};
  std::vector<const Confirmed*> witnesses;
  for (const std::vector<const Confirmed*>& group : grouped(confirmed)) {
    report.findings.push_back(finding_for(group, logbook, scenario));
    if (!any_of(witnesses, [&](const Confirmed* each) {
          return each->suspect->journal == group.front()->suspect->journal &&
                 each->entries == group.front()->entries;
        })) {
      witnesses.push_back(group.front());
    }
  }
  report.summary = counted(report.findings.size(), "change");
  add_gaps(logbook, scenario, options, report);
  report.change = change_of(report.findings);
  add_operations(logbook, report);
  add_access(logbook, scenario, report);
  append(report.notes, logbook.notes);
  const std::size_t uncovered = report.fields["not_covered"].items().size();
  report.summary +=
      fmt::format(" in {}{}", counted(logbook.operations.size(), "operation"),
                  uncovered == 0 ? "" : fmt::format(", {} of them not covered", uncovered));
  return {std::move(report), scenario_of(witnesses, scenario)};
}

}  // namespace semproof::probing
