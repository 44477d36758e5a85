// One write that only one build accepts makes all later lists differ. So reads come first, then the
// ordinary writes, and only then the writes that are meant to be refused. A stage whose servers
// have drifted apart gets fresh ones.

#include "gates/traffic/probing/exploration.h"

#include <fmt/core.h>

#include <functional>
#include <random>

#include "gates/traffic/probing/askers.h"
#include "gates/traffic/probing/filters.h"
#include "gates/traffic/probing/limits.h"
#include "gates/traffic/probing/sequences.h"
#include "gates/traffic/probing/variations.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::probing {
namespace {

using Generator = std::vector<Trial> (*)(std::size_t, Runner&);
/// A trial or a search, ready to run.
using Task = std::function<void()>;

constexpr std::size_t kRowsPerList = 4;
constexpr std::size_t kOtherStates = 3;
/// More than the usual default of a page, and more than its usual limit.
constexpr std::size_t kCrowdOneByOne = 30;
constexpr std::size_t kCrowdInBatches = 120;
constexpr std::size_t kRequestsForSessions = 12;
constexpr std::size_t kRequestsPerRandomRound = 1000;

enum class Kind : std::uint8_t { kReads, kWrites, kNeverAccepted };

class Explorer {
 public:
  Explorer(const traffic::Scenario& scenario, const Options& options, Runner& runner,
           Examiner& examiner, Logbook& logbook)
      : scenario_(scenario),
        options_(options),
        runner_(runner),
        examiner_(examiner),
        logbook_(logbook),
        random_(options.seed) {}

  void explore() {
    examiner_.hold_back(std::min(kRequestsForSessions, examiner_.requests_left() / 8));
    // Seeding leaves many equal rows, behind which the different ones would be on a later page. The
    // rows of a scenario's own writes may be what its reads are about.
    if (all_of(scenario_.steps, is_read) &&
        any_of(examiner_.journal(), [](const Entry& each) { return each.wrote; }) &&
        runner_.refresh_if_cheap()) {
      leave_other_states();
    }
    populate();
    stage("who may read", 30, plan(Kind::kReads, {ask_everyone}));
    // Before other identities bring their own things, which takes rows out of the lists.
    stage("filters and pages", 15, plan(Kind::kReads, {follow_answer, vary_filters}));
    stage("reads", 20, plan(Kind::kReads, {vary_identity, vary_fields}));
    stage("limits of reads", 12, searches(Kind::kReads, false));
    // What a refused batch leaves behind shows only while its list fits on a page.
    stage("bad rows", 10, plan(Kind::kWrites, {vary_rows}));
    stage("identities and sequences", 35,
          plan(Kind::kWrites, {ask_everyone, vary_identity, vary_history}));
    stage("operations that accepted nothing", 10,
          plan(Kind::kNeverAccepted, {ask_everyone, vary_identity}));
    stage("routes and media types", 15,
          both(plan(Kind::kReads, {vary_transport}), plan(Kind::kWrites, {vary_transport})));
    stage("members", 50, plan(Kind::kWrites, {vary_fields}));
    stage("limits of writes", 70, searches(Kind::kWrites, false));
    stage("long lists", 50, crowd());
    stage("limits of lists", 90, searches(Kind::kWrites, true));
    std::size_t done = 0;
    for (; done < postponed_.size() && !runner_.is_spent(); ++done) {
      postponed_[done]();
    }
    if (done < postponed_.size() && !examiner_.is_late() && !runner_.has_given_up()) {
      logbook_.notes.insert(counted(postponed_.size() - done, "planned trial") +
                            " had no room; --requests allows more");
    }
    if (examiner_.is_late()) {
      logbook_.gap({"",
                    fmt::format("the time ran out with {} to go",
                                counted(postponed_.size() - done, "trial")),
                    "raise --time-limit, or lower --requests"});
    }
    if (options_.requests) {
      draw_at_random();
    }
    examiner_.hold_back(0);
    for (const Trial& trial : vary_session(scenario_, runner_)) {
      runner_.run(trial);
    }
  }

 private:
  static std::vector<Task> both(std::vector<Task> first, std::vector<Task> second) {
    append(first, std::move(second));
    return first;
  }

  /// In an order that the run's seed decides.
  std::vector<std::size_t> seeds_of(Kind kind) {
    std::vector<std::size_t> seeds;
    for (std::size_t index = 0; index < runner_.seeds.size(); ++index) {
      const Seed& seed = runner_.seeds[index];
      const Tally& tally =
          logbook_.operations.contains(seed.route) ? logbook_.operations.at(seed.route) : Tally();
      const bool is_never_accepted =
          tally.requests > 0 && tally.old_accepted + tally.new_accepted == 0;
      if (kind == Kind::kNeverAccepted
              ? is_never_accepted
              : seed.is_sound() && is_read(seed.step) == (kind == Kind::kReads)) {
        seeds.push_back(index);
        std::swap(seeds.back(), seeds[random_() % seeds.size()]);
      }
    }
    return seeds;
  }

  /// Every seed's first task, then every seed's second, so that none is starved.
  static std::vector<Task> in_turns(std::vector<std::vector<Task>> lists) {
    std::vector<Task> tasks;
    for (std::size_t turn = 0; !lists.empty(); ++turn) {
      std::erase_if(lists, [&](const auto& list) { return list.size() <= turn; });
      for (std::vector<Task>& list : lists) {
        tasks.push_back(std::move(list[turn]));
      }
    }
    return tasks;
  }

  Task task_of(Trial trial) {
    return [this, trial = std::move(trial)] {
      const std::optional<Result> result = runner_.run(trial);
      if (result && trial.tells_access) {
        const Act& act = trial.acts.back();
        Seed& seed = runner_.seeds[act.seed];
        logbook_.operations[seed.route].access[act.step.identity] = {result->answers.before.status,
                                                                     result->answers.after.status};
        seed.needs_credentials =
            seed.needs_credentials ||
            (act.step.identity == traffic::kAnonymous && !result->answers.old_accepts);
      }
    };
  }

  std::vector<Task> plan(Kind kind, std::initializer_list<Generator> generators) {
    std::vector<std::vector<Task>> lists;
    for (const std::size_t seed : seeds_of(kind)) {
      for (const Generator generate : generators) {
        std::vector<Task>& list = lists.emplace_back();
        for (Trial& trial : generate(seed, runner_)) {
          list.push_back(task_of(std::move(trial)));
        }
      }
    }
    return in_turns(std::move(lists));
  }

  /// A long list that is accepted leaves many rows behind, so counts are searched apart, and last.
  std::vector<Task> searches(Kind kind, bool of_counts) {
    std::vector<std::vector<Task>> lists;
    for (const std::size_t seed : seeds_of(kind)) {
      for (const Limit::Scale scale :
           {Limit::Scale::kValue, Limit::Scale::kLength, Limit::Scale::kCount}) {
        std::vector<Task>& list = lists.emplace_back();
        for (const Field& field : runner_.seeds[seed].fields) {
          if (scale_of(field) == scale &&
              (kind == Kind::kReads || (scale == Limit::Scale::kCount) == of_counts)) {
            list.emplace_back(
                [this, seed, &field] { find_limits(seed, field, runner_, logbook_); });
          }
        }
      }
    }
    return in_turns(std::move(lists));
  }

  /// Runs tasks until they have had their share of the requests that are left, in per cent.
  void stage(std::string_view name, std::size_t share, std::vector<Task> tasks) {
    if (tasks.empty()) {
      return;
    }
    if (std::exchange(has_begun_, true) && examiner_.is_tainted() && runner_.refresh_if_cheap()) {
      populate();
    }
    tell(fmt::format("{}: {}", name, counted(tasks.size(), "trial")));
    const std::size_t floor = examiner_.requests_left() * (100 - share) / 100;
    for (Task& task : tasks) {
      if (examiner_.requests_left() > floor && !runner_.is_spent()) {
        task();
      } else {
        postponed_.push_back(std::move(task));
      }
    }
  }

  void tell(const std::string& line) const {
    if (options_.progress) {
      options_.progress(fmt::format("[{} sent, {} to confirm] {}", examiner_.sent(),
                                    logbook_.causes.size(), line));
    }
  }

  [[nodiscard]] bool makes_rows(std::size_t index) const {
    const Step& step = runner_.seeds[index].step;
    return step.method == "POST" && runner_.seeds[index].is_repeatable &&
           any_of(runner_.seeds, [&](const Seed& each) {
             return each.step.method == "GET" && each.is_sound() && each.step.path == step.path;
           });
  }

  bool add_row(Act act,
               Occasion occasion = {.label = "other values", .withholds_acceptance = true}) {
    const std::optional<Result> result = runner_.run({.occasion = std::move(occasion),
                                                      .acts = {std::move(act)},
                                                      .reads = Trial::Reads::kNone,
                                                      .keeps = true});
    return result && result->answers.old_accepts;
  }

  /// A paid order and a closed ticket, for the filters that ask for them.
  void leave_other_states() {
    std::size_t count = 0;
    for (std::size_t index = 0; index < runner_.seeds.size() && count < kOtherStates; ++index) {
      const Seed& seed = runner_.seeds[index];
      if (seed.is_sound() && seed.is_repeatable && seed.step.method == "POST" &&
          contains(seed.step.path, "{{") && seed.step.captures.empty() && !makes_rows(index)) {
        count += add_row(runner_.act_of(index)) ? 1 : 0;
        runner_.forget_things();
      }
    }
  }

  /// Sorting, filtering and paging show only in a list that has some different rows.
  void populate() {
    for (std::size_t seed = 0; seed < runner_.seeds.size(); ++seed) {
      for (std::size_t row = 0;
           row < kRowsPerList && runner_.seeds[seed].is_sound() && makes_rows(seed); ++row) {
        if (!add_row(other_row(seed, row, runner_))) {
          add_row(runner_.act_of(seed));
        }
      }
    }
  }

  /// In batches where there are any, which keeps a witness short. Says how many rows they made.
  std::size_t fill_in_batches(const std::string& path) {
    std::size_t made = 0;
    for (const std::size_t index : seeds_of(Kind::kWrites)) {
      const Seed& seed = runner_.seeds[index];
      const Field* rows = first_of(seed.fields, [](const Field& each) {
        return each.place == Field::Place::kBody && !each.value.items().empty();
      });
      if (rows == nullptr || seed.step.method != "POST" || seed.step.path == path ||
          !seed.step.path.starts_with(path) || contains(seed.step.path.substr(path.size()), "{{")) {
        continue;
      }
      for (const std::size_t count : {120, 100, 50, 25, 20, 10, 5}) {
        for (int turn = 0; turn < 6 && made < kCrowdInBatches &&
                           add_row({with(runner_.act_of(index).step, *rows,
                                         rows_like(*rows, count, seed, runner_)),
                                    index});
             ++turn) {
          made += count;
        }
      }
    }
    return made;
  }

  /// The size of a page shows only in a list that is longer than one.
  std::vector<Task> crowd() {
    std::vector<Task> tasks;
    for (const std::size_t maker : seeds_of(Kind::kWrites)) {
      if (!makes_rows(maker)) {
        continue;
      }
      tasks.emplace_back([this, maker] {
        const std::string& path = runner_.seeds[maker].step.path;
        const Occasion quota{.label = "one more of many", .aspect = "quota", .is_vague = true};
        for (std::size_t made = fill_in_batches(path);
             made < kCrowdOneByOne && add_row(runner_.act_of(maker), quota); ++made) {
        }
        for (const std::size_t list : seeds_of(Kind::kReads)) {
          const Seed& seed = runner_.seeds[list];
          if (!seed.step.path.starts_with(path) ||
              contains(seed.step.path.substr(path.size()), "{{")) {
            continue;
          }
          runner_.run({{"a long list"}, {runner_.act_of(list)}});
          for (const Field& field : seed.fields) {
            for (const std::int64_t size : field.value.is_number()
                                               ? std::vector<std::int64_t>{25, 100, 1000}
                                               : std::vector<std::int64_t>()) {
              runner_.run(
                  {{.label = fmt::format("a long list, with {} as {}", ticked(field.label()), size),
                    .withholds_acceptance = true},
                   {{with(runner_.act_of(list).step, field, Value::integer(size)), list}}});
            }
          }
        }
      });
    }
    return tasks;
  }

  void draw_at_random() {
    std::vector<std::size_t> seeds = seeds_of(Kind::kReads);
    append(seeds, seeds_of(Kind::kWrites));
    for (std::size_t left = 0;
         !seeds.empty() && left != examiner_.requests_left() && !runner_.is_spent();) {
      left = examiner_.requests_left();
      tell("random values");
      if (left > kRequestsPerRandomRound / 2 && runner_.refresh_if_cheap()) {
        populate();
      }
      const std::size_t floor = left - std::min(left, kRequestsPerRandomRound);
      for (std::size_t turn = 0;
           turn < kRequestsPerRandomRound && examiner_.requests_left() > floor; ++turn) {
        runner_.run(vary_at_random(seeds[random_() % seeds.size()], runner_, random_));
      }
    }
  }

  const traffic::Scenario& scenario_;
  const Options& options_;
  Runner& runner_;
  Examiner& examiner_;
  Logbook& logbook_;
  std::mt19937_64 random_;
  std::vector<Task> postponed_;
  bool has_begun_ = false;
};

}  // namespace

void explore(const traffic::Scenario& scenario, const Options& options, Runner& runner,
             Examiner& examiner, Logbook& logbook) {
  Explorer(scenario, options, runner, examiner, logbook).explore();
}

}  // namespace semproof::probing
