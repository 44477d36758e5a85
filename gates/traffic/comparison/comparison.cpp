#include "gates/traffic/comparison/comparison.h"

#include <fmt/core.h>

#include <array>
#include <set>

#include "gates/traffic/comparison/causes.h"
#include "gates/traffic/comparison/outcomes.h"
#include "gates/traffic/comparison/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::traffic {
namespace {

std::vector<Compared> grade_all(const Recording& before, const Recording& after,
                                const Recording* repeat, Grader& grader,
                                std::vector<std::string>& notes) {
  std::vector<const Exchange*> repeats(before.exchanges.size());
  for (const auto& [old, again] :
       repeat == nullptr ? std::vector<Pair>() : pair_exchanges(before, *repeat)) {
    if (old != nullptr) {
      repeats[old->index] = again;
    }
  }
  const std::vector<Exchange> none;
  grader.foresee(before.exchanges, repeat == nullptr ? none : repeat->exchanges, after.exchanges);
  std::vector<Compared> compared;
  std::vector<std::string> unsteady;
  for (const Pair& pair : pair_exchanges(before, after)) {
    Compared& each = compared.emplace_back(Compared{pair});
    if (pair.first != nullptr && pair.second != nullptr) {
      const Exchange* again = repeats[pair.first->index];
      Grade grade = grader.grade(*pair.first, again, *pair.second);
      each.differences = std::move(grade.differences);
      if (grade.unsteady && again != nullptr) {
        unsteady.push_back(pair.first->name());
      }
    }
  }
  // A later request may have shown that a route's rows have no order.
  for (Compared& each : compared) {
    std::erase_if(each.differences, [&](const Difference& difference) {
      const bool is_noise = grader.is_noise(difference);
      if (is_noise) {
        grader.count_noise(difference);
      }
      return is_noise;
    });
  }
  sort_distinct(unsteady);
  if (!unsteady.empty()) {
    notes.push_back("the old build does not answer alike twice, in more than values: " +
                    list_in_words(unsteady));
  }
  return compared;
}

Subject subject_of(const Compared& compared) {
  const Exchange& exchange = *compared.pair.second;
  Change change;
  std::set<Effect> effects;
  for (const Difference& each : compared.differences) {
    effects.insert(each.effect);
    change.absorb({each.effect == Effect::kNarrowing, each.effect == Effect::kWidening,
                   each.level == Level::kMajor, each.level});
  }
  if (compared.pair.first == nullptr || effects.contains(Effect::kUndecided)) {
    effects.insert(Effect::kUndecided);
    change.absorb({std::nullopt, std::nullopt, std::nullopt});
  }
  Subject subject{.name = exchange.name(), .change = change};
  subject.fields.set("index", count_value(exchange.index))
      .set("effects", Value::array(mapped(
                          effects, [](Effect effect) { return text_value(to_string(effect)); })));
  return subject;
}

Finding unpaired(const std::vector<const Exchange*>& exchanges, bool is_old) {
  const std::vector<std::string> names =
      mapped(exchanges, [](const Exchange* each) { return each->name(); });
  Finding finding(
      kExchangeUnpaired, exchanges.front()->location,
      fmt::format("only the {} recording has {}", is_old ? "old" : "new", list_in_words(names)));
  finding.identity = is_old ? "old" : "new";
  finding.fields
      .set("entries",
           Value::array(
               mapped(exchanges, [](const Exchange* each) { return count_value(each->index); })))
      .set("recording", Value::string(is_old ? "before" : "after"));
  return finding;
}

/// Whether two exchanges without a partner may well be one request, which then went uncompared.
bool share_a_route(const std::vector<const Exchange*>& old, const Recording& before,
                   const std::vector<const Exchange*>& now, const Recording& after) {
  std::set<std::string> routes;
  for (const Exchange* each : old) {
    routes.insert(each->method + before.identifiers.shape_of(each->path()));
  }
  return any_of(now, [&](const Exchange* each) {
    return routes.contains(each->method + after.identifiers.shape_of(each->path()));
  });
}

void tabulate(const std::vector<Compared>& compared, Report& report) {
  const std::vector<std::string> columns{"request", "before", "after", "effects"};
  Section changed{.title = "Requests that changed", .columns = columns};
  Section unchanged{.title = "Requests that did not", .columns = columns, .verbose_only = true};
  for (const Compared& each : compared) {
    const auto& [before, after] = each.pair;
    if (after == nullptr) {
      changed.rows.push_back({before->name(), outcome_of(*before), "not made", "undecided"});
      continue;
    }
    const Subject& subject = report.subjects.emplace_back(subject_of(each));
    const std::string effects = join(strings_of(subject.fields["effects"]), ", ");
    (effects.empty() ? unchanged : changed)
        .rows.push_back(
            {subject.name, before ? outcome_of(*before) : "not made", outcome_of(*after), effects});
  }
  report.summary =
      fmt::format("{} of {} changed", changed.rows.size(), counted(compared.size(), "exchange"));
  for (Section* section : {&changed, &unchanged}) {
    if (!section->rows.empty()) {
      report.sections.push_back(std::move(*section));
    }
  }
}

}  // namespace

Report compare(const Recording& before, const Recording& after, const Recording* repeat,
               const Config& config, GradingOptions options) {
  Report report{.command = "behaviour"};
  options.values_vary_by_request = true;
  Grader grader(config, options);
  const std::vector<Compared> compared = grade_all(before, after, repeat, grader, report.notes);
  std::array<std::vector<const Exchange*>, 2> lone;
  for (const auto& [pair, differences] : compared) {
    if (pair.second == nullptr) {
      lone[0].push_back(pair.first);
    } else if (pair.first == nullptr) {
      lone[1].push_back(pair.second);
    }
  }
  const std::size_t paired = compared.size() - lone[0].size() - lone[1].size();
  if (paired == 0) {
    throw NotMeasured({after.file}, "no exchange has a partner in " + before.file,
                      "record the same scenario on both sides");
  }
  report.findings = group_causes(compared, after);
  for (const std::size_t side : {0, 1}) {
    if (!lone.at(side).empty()) {
      report.findings.push_back(unpaired(lone.at(side), side == 0));
    }
  }
  if (share_a_route(lone[0], before, lone[1], after)) {
    Finding& finding = report.findings.back();
    finding.effect = Effect::kUndecided;
    finding.hint =
        "the other recording asks the same route differently; name the steps, or send the same "
        "values";
  }
  report.change = change_of(report.findings);
  tabulate(compared, report);
  const auto describe = [](const auto& entry) {
    return fmt::format("{} ({})", entry.first, entry.second);
  };
  if (const auto noise = grader.noise(); !noise.empty()) {
    report.notes.push_back("treated as noise: " + join(mapped(noise, describe), "; "));
  }
  if (const std::size_t assets = after.exchanges.size() - paired - lone[1].size(); assets > 0) {
    report.notes.push_back(counted(assets, "static asset") + " left out");
  }
  report.notes.push_back(
      fmt::format("this covers only the {} that both recordings made", counted(paired, "request")));
  return report;
}

}  // namespace semproof::traffic
