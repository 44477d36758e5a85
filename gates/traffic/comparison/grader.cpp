#include "gates/traffic/comparison/grader.h"

#include <fmt/core.h>

#include <unordered_set>

#include "gates/traffic/comparison/exchanges.h"
#include "gates/traffic/comparison/rules.h"

namespace semproof::traffic {
namespace {

/// What is known of one start of the servers.
struct Run {
  Identifiers before;
  Identifiers repeat;
  Identifiers after;
  Noise between_builds{before, after};
  Noise between_repeats{before, repeat};
};

}  // namespace

struct Grader::State {
  ExchangeJudge judge;
  GradingOptions options;
  std::unique_ptr<Run> run = std::make_unique<Run>();
  std::unordered_set<std::string> noisy{};
};

Grader::Grader(const Config& config, GradingOptions options)
    : state_(std::make_unique<State>(State{ExchangeJudge(config), options})) {}

Grader::~Grader() = default;

Grade Grader::grade(const Exchange& before, const Exchange* repeat, const Exchange& after) {
  Run& run = *state_->run;
  run.before.learn(before);
  run.after.learn(after);
  const std::string route = after.method + " " + run.after.shape_of(after.path());
  const auto topic_of = [&](const Difference& each) {
    return fmt::format("{} {} {} {}", route, each.rule->id, each.pointer, each.what);
  };
  Grade grade;
  if (repeat != nullptr) {
    run.repeat.learn(*repeat);
    for (const Difference& each : state_->judge.compare(before, *repeat, run.between_repeats)) {
      if (each.level == Level::kMajor || each.rule == &kNowAccepted) {
        grade.unsteady = true;
      } else if (each.effect != Effect::kUndecided) {
        state_->noisy.insert(topic_of(each));
      }
    }
  }
  for (Difference& each : state_->judge.compare(before, after, run.between_builds)) {
    each.route = route;
    each.topic = topic_of(each);
    if (state_->options.strict && each.rule == &kAnswerValue) {
      each.level = Level::kMajor;
    }
    if (!is_noise(each)) {
      grade.differences.push_back(std::move(each));
    }
  }
  return grade;
}

bool Grader::is_noise(const Difference& difference) const {
  return state_->noisy.contains(difference.topic);
}

void Grader::restart() { state_->run = std::make_unique<Run>(); }

std::map<std::string, std::size_t> Grader::noise() const {
  return state_->run->between_builds.counts();
}

std::string cause_of(const Difference& difference) {
  const bool is_outcome = difference.what.empty();
  return fmt::format("{} {} {} {}", difference.rule->id, to_string(difference.level),
                     is_outcome ? difference.before + " " + difference.after : difference.what,
                     difference.rule == &kAnswerValue ? difference.route : "");
}

Finding finding_of(const Difference& difference, Location where) {
  const std::string& place = difference.pointer.empty() ? difference.what : difference.pointer;
  Finding finding = change_finding(*difference.rule, std::move(where),
                                   fmt::format("{}{}{} became {}", place, place.empty() ? "" : ": ",
                                               difference.before, difference.after),
                                   difference.effect, difference.level);
  finding.before = difference.before;
  finding.after = difference.after;
  finding.identity = cause_of(difference);
  finding.fields.set("body_pointer", Value::string(difference.pointer));
  return finding;
}

}  // namespace semproof::traffic
