#include "gates/traffic/comparison/grader.h"

#include <set>
#include <unordered_map>

#include "gates/traffic/comparison/exchanges.h"
#include "gates/traffic/comparison/rules.h"
#include "ledgers/traffic/har.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/unicode/ascii.h"

namespace semproof::traffic {
namespace {

/// What is known of one start of the servers.
struct Run {
  explicit Run(Noise::Counts& counts) : between_builds(before, after, counts) {}

  Identifiers before;
  Identifiers repeat;
  Identifiers after;
  Noise::Counts unreported;
  Noise between_builds;
  Noise between_repeats{before, repeat, unreported};
  History history{between_builds};
  std::size_t requests = 0;
};

bool is_token(std::string_view text) {
  return text.size() >= 5 &&
         all_of(text, [](char c) { return is_word_character(c) || c == '-'; }) &&
         !parse_moment(text);
}

/// A booking reference is an id, though its name does not say so: the old build gives another one
/// in each run. Lists are left out, since their rows may be in any order.
void learn_generated(const Value& before, const Value& repeat, const Value& after, Run& run) {
  if (before != repeat && is_token(before.as_string()) && is_token(repeat.as_string()) &&
      is_token(after.as_string())) {
    run.before.add(before.as_string());
    run.repeat.add(repeat.as_string());
    run.after.add(after.as_string());
  }
  constexpr std::size_t kMaxMembers = 200;
  for (const Member& member :
       before.members().first(std::min(before.members().size(), kMaxMembers))) {
    learn_generated(member.value, repeat[member.key], after[member.key], run);
  }
}

bool is_about_acceptance(const Difference& difference) {
  const Rule* rule = difference.rule;
  return rule == &kNowRefused || rule == &kNowAccepted || rule == &kWriteRepeated ||
         (needs_waiver(*rule) &&
          (difference.pointer.empty() || difference.after == "an accepted row")) ||
         (rule == &kAnswerUnknown && difference.pointer.empty());
}

/// Nothing has shown that the old build keeps an order or a row.
void weaken(Difference& difference) {
  if (difference.rule != &kAnswerValue) {
    difference.reason = "with a repeat of the old build, this could be shown to break";
  }
  difference.rule = &kAnswerValue;
  difference.effect = Effect::kSemantic;
  difference.level = Level::kMinor;
}

}  // namespace

struct Grader::State {
  State(const Config& config, GradingOptions chosen)
      : judge(config, chosen.description), options(chosen) {
    options.strict = options.strict || config.get<BehaviourSettings>().strict;
  }

  struct Route {
    std::string name;
    const openapi::Operation* operation = nullptr;
  };

  const Route& route_of(const Exchange& before) {
    // An id that no answer gave, such as that of a missing thing, is one all the same.
    const std::string shape = run->before.shape_of(before.path());
    const std::string name =
        before.method + " " +
        join(mapped(split(shape, '/'),
                    [](std::string_view segment) {
                      return !segment.empty() && all_of(segment, unicode::is_digit<char>) ? "{id}"
                                                                                          : segment;
                    }),
             "/");
    const auto [known, is_new] = routes.try_emplace(name, Route{name});
    if (is_new && options.description != nullptr) {
      known->second.operation = options.description->api().route(before.method, before.path());
      if (known->second.operation != nullptr) {
        known->second.name = known->second.operation->name;
      }
    }
    return known->second;
  }

  /// Gives the differences their route, and makes their topics belong to it.
  std::vector<Difference> placed(std::vector<Difference> differences, const Route& route) const {
    for (Difference& each : differences) {
      each.route = route.name;
      for (Topic& topic : each.topics) {
        const bool is_own = options.values_vary_by_request && topic.kind == Topic::Kind::kValue;
        topic.name += " " + (is_own ? std::to_string(run->requests) : route.name);
      }
    }
    return differences;
  }

  /// Learns what varies. Returns whether the two answers differ in more than that.
  bool learn_noise(const Exchange& before, const Exchange& repeat, const Route& route) {
    // The ids were taken from a list without an order, so the answers are about two things.
    if (run->between_repeats.name_different_things(before.target, repeat.target)) {
      return true;
    }
    bool is_unsteady = false;
    for (const Difference& each :
         placed(judge.compare(before, repeat, run->between_repeats, nullptr, route.operation),
                route)) {
      // A flaky outcome or type is no reason to overlook one.
      if (!each.topics.empty()) {
        noisy.insert(each.topics.front());
      } else {
        is_unsteady = true;
      }
    }
    return is_unsteady;
  }

  ExchangeJudge judge;
  GradingOptions options;
  Noise::Counts counts;
  std::unique_ptr<Run> run = std::make_unique<Run>(counts);
  std::unordered_map<std::string, Route> routes;
  std::set<Topic> noisy;
};

Grader::Grader(const Config& config, GradingOptions options)
    : state_(std::make_unique<State>(config, options)) {}

Grader::~Grader() = default;

void Grader::foresee(const std::vector<Exchange>& before, const std::vector<Exchange>& repeat,
                     const std::vector<Exchange>& after) {
  Run& run = *state_->run;
  run.before = Identifiers(before);
  run.repeat = Identifiers(repeat);
  run.after = Identifiers(after);
  for (const Exchange& exchange : before) {
    run.history.learn_numbers(exchange.response.json);
  }
}

Grade Grader::grade(const Exchange& before, const Exchange* repeat, const Exchange& after) {
  Run& run = *state_->run;
  ++run.requests;
  run.before.learn(before);
  run.after.learn(after);
  run.between_builds.advance(before, after);
  // An answer that did not come, or came to another question, repeats nothing.
  if (repeat != nullptr && (repeat->status == 0 || repeat->response.is_unknown())) {
    repeat = nullptr;
  }
  if (repeat != nullptr) {
    run.repeat.learn(*repeat);
    run.between_repeats.advance(before, *repeat);
    if (!asks_for_page(before) && !is_refusal(before)) {
      learn_generated(before.response.json, repeat->response.json, after.response.json, run);
    }
  }
  const State::Route& route = state_->route_of(before);
  Grade grade;
  const bool is_repeat_unsteady = repeat != nullptr && !before.response.is_unknown() &&
                                  state_->learn_noise(before, *repeat, route);
  grade.unsteady =
      is_repeat_unsteady || run.between_builds.name_different_things(before.target, after.target);

  run.history.witness(before, route.name);
  // The second thing is nobody's counterpart, so its answer is not compared.
  std::optional<Difference> second_thing = repeat != nullptr || !is_refusal(before)
                                               ? run.history.repeated_write(before, after)
                                               : std::nullopt;
  std::vector<Difference> found = state_->placed(
      second_thing
          ? std::vector{*std::move(second_thing)}
          : state_->judge.compare(before, after, run.between_builds, &run.history, route.operation),
      route);
  run.history.conclude(before, after, !any_of(found, is_about_acceptance));

  for (Difference& each : found) {
    // A write that only one build accepted puts their counters out of step.
    const bool may_have_drifted = run.history.has_diverged() && is_identifier_name(each.what);
    if (each.without_repeat == WithoutRepeat::kNoise && (repeat == nullptr || may_have_drifted)) {
      run.between_builds.count(ticked(each.what) + ", by its name");
    } else if (is_noise(each)) {
      count_noise(each);
    } else {
      if (each.without_repeat == WithoutRepeat::kAnotherValue &&
          (repeat == nullptr || is_repeat_unsteady)) {
        weaken(each);
      }
      if (state_->options.strict && each.effect == Effect::kSemantic) {
        each.level = Level::kMajor;
      }
      grade.differences.push_back(std::move(each));
    }
  }
  return grade;
}

bool Grader::is_noise(const Difference& difference) const {
  return any_of(difference.topics,
                [this](const Topic& topic) { return state_->noisy.contains(topic); });
}

void Grader::count_noise(const Difference& difference) {
  ++state_->counts[ticked(difference.what) + ", learned from the repeat"];
}

void Grader::restart() { state_->run = std::make_unique<Run>(state_->counts); }

std::map<std::string, std::size_t> Grader::noise() const { return state_->counts; }

}  // namespace semproof::traffic
