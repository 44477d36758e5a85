#include "gates/traffic/probing/runner.h"

#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::probing {
namespace {

using traffic::variable_text;
using traffic::variables_in;

constexpr std::size_t kMaxDepth = 8;
constexpr std::size_t kMaxReads = 16;
constexpr std::size_t kShortList = 24;
constexpr int kUnauthorised = 401;

}  // namespace

Runner::Runner(const traffic::Scenario& scenario, Panel& panel, Examiner& examiner,
               Logbook& logbook, std::uint64_t seed)
    : scenario_(scenario),
      panel_(panel),
      examiner_(examiner),
      logbook_(logbook),
      serial_(hash_combine(seed, 0) % 400'000) {}

Act Runner::act_of(std::size_t seed) {
  Act act{seeds[seed].step, seed};
  freshen(act.step, seeds[seed].unique);
  if (is_read(act.step)) {
    act.step.captures
        .clear();  // A list that is sorted or filtered otherwise would give another row.
  }
  return act;
}

void Runner::define(std::size_t seed, traffic::Capture capture) {
  makers_.emplace(capture.name, seed);
  std::vector<traffic::Capture>& captures = seeds[seed].step.captures;
  if (!any_of(captures, [&](const auto& each) { return each.name == capture.name; })) {
    captures.push_back(std::move(capture));
  }
}

std::optional<std::size_t> Runner::maker_of(const std::string& variable) const {
  const auto maker = makers_.find(variable);
  return maker != makers_.end() ? std::optional(maker->second) : std::nullopt;
}

Value Runner::example_of(const std::string& variable) {
  const auto known = examples_.find(variable);
  return known != examples_.end() ? known->second : Value();
}

bool Runner::is_spent() const {
  return has_given_up_ || examiner_.requests_left() < 2 || examiner_.is_late();
}

std::vector<std::string> Runner::identities() const {
  std::vector<std::string> names =
      mapped(scenario_.identities, [](const auto& each) { return each.name; });
  std::erase_if(names, [&](const std::string& name) { return locked_out_.contains(name); });
  return names;
}

std::optional<Result> Runner::send(const Act& act) {
  const std::string& identity = act.step.identity;
  const Entry entry{.step = act.step,
                    .route = act.route.empty() ? seeds[act.seed].route : act.route,
                    .unique = seeds[act.seed].unique};
  if (abandoned_.contains(entry.route) || !log_in(identity)) {
    return std::nullopt;
  }
  route_ = entry.route;
  was_anonymous_ = identity == traffic::kAnonymous;
  std::optional<Result> result = examiner_.examine(entry);
  // Some earlier request may have ended the session. Then all answers would agree, and say nothing.
  const auto is_turned_away = [&] {
    return result && result->answers.before.status == kUnauthorised &&
           result->answers.after.status == kUnauthorised;
  };
  if (is_turned_away() && renews_sessions_ && !unauthorised_.contains({entry.route, identity}) &&
      logged_in_.erase(identity) > 0 && log_in(identity)) {
    route_ = entry.route;
    result = examiner_.examine(entry);
    if (is_turned_away()) {
      unauthorised_.emplace(entry.route, identity);
    }
  }
  for (const traffic::Capture& capture : act.step.captures) {
    if (const Value* value = result ? panel_.value_of(capture.name) : nullptr) {
      examples_.try_emplace(capture.name, *value);
    }
  }
  return result;
}

bool Runner::make(std::size_t seed, const std::string& owner, std::size_t depth) {
  Act act = act_of(seed);
  act.step.captures = seeds[seed].step.captures;
  if (!owner.empty()) {
    act.step = as_identity(std::move(act.step), owner);
  }
  for (const traffic::Capture& capture : act.step.captures) {
    dispose(capture.name);
  }
  if (broken_makers_.contains(seed) || depth > kMaxDepth ||
      !provide(act.step, owner, {}, depth + 1)) {
    return false;
  }
  const std::optional<Result> result = send(act);
  if (!result || !result->answers.old_accepts || !result->answers.new_accepts ||
      !result->answers.captured) {
    refused_maker_ = result && owner.empty() ? std::optional(seed) : std::nullopt;
    return false;
  }
  for (const traffic::Capture& capture : act.step.captures) {
    owners_[capture.name] = owner;
  }
  return true;
}

bool Runner::provide(const Step& step, const std::string& owner, const std::set<std::string>& given,
                     std::size_t depth) {
  return all_of(variables_in(step), [&](const std::string& name) {
    const std::optional<std::size_t> maker = maker_of(name);
    const auto held = owners_.find(name);
    return !maker || given.contains(name) || (held != owners_.end() && held->second == owner) ||
           make(*maker, owner, depth);
  });
}

std::optional<std::size_t> Runner::deleter_of(const std::string& variable) const {
  const std::string ending = "/" + variable_text(variable);
  for (std::size_t index = 0; index < seeds.size(); ++index) {
    const Seed& seed = seeds[index];
    if (seed.step.method == "DELETE" && seed.is_sound() && seed.after.empty() &&
        seed.step.path.ends_with(ending)) {
      return index;
    }
  }
  return std::nullopt;
}

void Runner::dispose(const std::string& variable) {
  const auto held = owners_.extract(variable);
  if (held.empty()) {
    return;
  }
  // What refers to a thing goes before it does.
  for (const auto& [other, maker] : makers_) {
    if (owners_.contains(other) && holds(variables_in(seeds[maker].step), variable)) {
      dispose(other);
    }
  }
  const std::optional<std::size_t> deleter = deleter_of(variable);
  if (!deleter || is_read(seeds[makers_.at(variable)].step)) {
    return;
  }
  Act act = act_of(*deleter);
  if (!held.mapped().empty()) {
    act.step = as_identity(std::move(act.step), held.mapped());
  }
  if (!panel_.can_ask(act.step)) {
    if (!is_spent() && !examiner_.is_excluded(act.step)) {
      panel_.tell(encoded(act.step));
    }
  } else if (const std::optional<Result> result = send(act);
             result && result->answers.old_accepts) {
    examiner_.mark_undone(variable);
  }
}

void Runner::read_after(const Act& write, const Trial& trial) {
  const auto is_near = [&](const Step& read) {
    return is_below(seeds[write.seed].step.path, read.path) ||
           any_of(write.step.captures, [&](const auto& capture) {
             return read.path.ends_with(variable_text(capture.name));
           });
  };
  std::vector<std::size_t> reads;
  for (std::size_t index = 0; index < seeds.size(); ++index) {
    const Seed& seed = seeds[index];
    if (seed.step.method == "GET" && seed.is_sound() &&
        (trial.reads == Trial::Reads::kAll || is_near(seed.step)) &&
        (trial.reads != Trial::Reads::kThing || seed.step.path.ends_with("}}"))) {
      reads.push_back(index);
    }
  }
  // The thing itself comes first, then its list, then the rest.
  std::stable_sort(reads.begin(), reads.end(), [&](std::size_t left, std::size_t right) {
    const auto nearness = [&](std::size_t index) {
      return is_near(seeds[index].step) ? seeds[index].step.path.size() : 0;
    };
    return nearness(left) > nearness(right);
  });
  reads.resize(std::min(reads.size(), kMaxReads));
  for (const std::size_t index : reads) {
    // A list that keeps growing is read ever more rarely, so that cost stays linear.
    if (std::size_t& pause = pauses_[index]; pause > 0 && trial.reads != Trial::Reads::kAll &&
                                             trial.reads != Trial::Reads::kNearEvenIfRefused) {
      --pause;
      continue;
    }
    Act read{trial.owner.empty() ? seeds[index].step : as_identity(seeds[index].step, trial.owner),
             index};
    read.step.captures.clear();
    const bool is_current = all_of(variables_in(read.step), [&](const std::string& name) {
      return owners_.contains(name) || !maker_of(name);
    });
    if (const std::optional<Result> result = is_current ? send(read) : std::nullopt) {
      const std::size_t rows = rows_of(result->answers.before.response.json).size();
      pauses_[index] = rows * 3 > kShortList ? rows * 3 / kShortList : 0;
    }
  }
}

void Runner::tidy_up(const Act& write) {
  const std::vector<std::string> touched = variables_in(write.step.path);
  bool is_undone = false;
  for (const traffic::Capture& capture : write.step.captures) {
    is_undone = is_undone || deleter_of(capture.name);
    dispose(capture.name);
  }
  if (touched.empty() || is_undone) {
    return;
  }
  if (write.step.method == "DELETE" && write.step.path.ends_with("}}") &&
      owners_.erase(touched.back()) > 0) {
    examiner_.mark_undone(touched.back());
    std::erase_if(owners_, [&](const auto& held) {
      return holds(variables_in(seeds[makers_.at(held.first)].step), touched.back());
    });
  }
  dispose(touched.back());
}

std::optional<Result> Runner::attempt(const Trial& trial) {
  examiner_.begin_trial({"the ordinary request"});
  std::vector<Act> acts =
      mapped(seeds[trial.acts.front().seed].after, [&](std::size_t seed) { return act_of(seed); });
  append(acts, trial.acts);
  std::set<std::string> given;
  for (const Act& act : acts) {
    for (const traffic::Capture& capture : act.step.captures) {
      if (trial.keeps) {
        owners_.erase(capture.name);
      }
      dispose(capture.name);
    }
  }
  for (const Act& act : acts) {
    if (!provide(act.step, trial.owner, given)) {
      return std::nullopt;
    }
    for (const traffic::Capture& capture : act.step.captures) {
      given.insert(capture.name);
    }
  }
  examiner_.begin_trial(trial.occasion);
  std::optional<Result> result;
  std::vector<const Act*> writes;
  for (const Act& act : acts) {
    result = send(act);
    if (!result) {
      break;
    }
    const bool wrote = examiner_.journal().back().wrote;
    if (wrote) {
      writes.push_back(&act);
    }
    for (const traffic::Capture& capture : act.step.captures) {
      if (maker_of(capture.name) && (wrote || (result->answers.captured && is_read(act.step)))) {
        owners_[capture.name] =
            act.step.identity == seeds[act.seed].step.identity ? "" : act.step.identity;
      }
    }
  }
  const bool reads = trial.reads == Trial::Reads::kNearEvenIfRefused ||
                     (trial.reads != Trial::Reads::kNone && !writes.empty());
  if (result && reads && !result->answers.diverge()) {
    examiner_.begin_looking();
    read_after(writes.empty() ? acts.back() : *writes.back(), trial);
  }
  examiner_.begin_trial({"the ordinary request"});
  for (auto write = writes.rbegin(); write != writes.rend() && !trial.keeps; ++write) {
    tidy_up(**write);
  }
  if (!trial.keeps &&
      any_of(writes, [&](const Act* write) { return !seeds[write->seed].is_repeatable; })) {
    refresh_if_cheap();
  }
  return result;
}

std::optional<Result> Runner::run(const Trial& trial) {
  if (is_spent()) {
    return std::nullopt;
  }
  try {
    refused_maker_.reset();
    renews_sessions_ = !trial.ends_session;
    std::optional<Result> result = attempt(trial);
    // Earlier trials may have used up what the maker needs, such as a product's stock.
    if (!result && refused_maker_ && !panel_.is_pristine() && seeds[*refused_maker_].is_sound() &&
        refresh()) {
      refused_maker_.reset();
      result = attempt(trial);
    }
    if (!result && refused_maker_) {
      broken_makers_.insert(*refused_maker_);
      logbook_.notes.insert(seeds[*refused_maker_].route +
                            " stopped giving what later requests need, so some were not sent");
    }
    return result;
  } catch (const Outage& outage) {
    recover(outage);
    return std::nullopt;
  }
}

}  // namespace semproof::probing
