#include "gates/traffic/probing/seeding.h"

#include <array>

#include "gates/traffic/probing/fitting.h"
#include "gates/traffic/probing/traits.h"
#include "gates/traffic/session/variables.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::probing {
namespace {

constexpr int kPasses = 3;

/// Things are made before they are read, read before they are changed, and deleted last.
std::pair<int, std::size_t> order_of(const Draft& draft) {
  constexpr std::array<std::string_view, 5> kMethods{"POST", "GET", "PUT", "PATCH", "DELETE"};
  const auto method = static_cast<int>(
      std::find(kMethods.begin(), kMethods.end(), draft.least.method) - kMethods.begin());
  return {method, count_of(draft.path, [](char c) { return c == '{'; })};
}

/// Equal for steps that differ only in their values.
std::string kind_of(const Seed& seed) {
  std::string kind = seed.route + " " + seed.step.identity;
  for (const Field& field : seed.fields) {
    kind += " " + field.key;
  }
  return kind;
}

class Sower {
 public:
  Sower(const Sources& sources, Runner& runner, Panel& panel, const Examiner& examiner,
        Logbook& logbook)
      : sources_(sources), runner_(runner), panel_(panel), examiner_(examiner), logbook_(logbook) {}

  void sow() {
    add_steps();
    add_logins();
    add_drafts();
    runner_.log_in_all();
    read_what_is_there();
    play_steps();
    for (int pass = 0; pass < kPasses; ++pass) {
      const std::size_t known = sightings_.size();
      for (const auto& [draft, seed] : drafts_) {
        if (!runner_.seeds[seed].old_accepts && !runner_.seeds[seed].new_accepts &&
            !is_logout(draft->least)) {
          fit(*draft, seed, runner_, panel_, sightings_);
        }
      }
      if (sightings_.size() == known) {
        break;
      }
    }
    for (std::size_t seed = 0; seed < runner_.seeds.size(); ++seed) {
      add_sighted_values(seed, runner_, sightings_);
    }
    require_separate_state();
  }

 private:
  [[nodiscard]] std::string route_of(const Step& step) const {
    if (const auto* operation =
            sources_.api != nullptr ? sources_.api->route(step.method, step.path) : nullptr) {
      return operation->name;
    }
    std::vector<std::string_view> segments = split(step.path, '/');
    for (const Field& field : fields_of({.path = step.path})) {
      segments.at(static_cast<std::size_t>(parse_integer(field.key).value_or(0))) = "{id}";
    }
    return step.method + " " + join(segments, "/");
  }

  std::size_t add_seed(Step step, std::string route) {
    if (!examiner_.is_excluded(step)) {
      logbook_.operations.try_emplace(route, Tally{step.location});
    }
    runner_.seeds.push_back({std::move(step), std::move(route)});
    return runner_.seeds.size() - 1;
  }

  void add_steps() {
    for (const Step& step : sources_.scenario.steps) {
      const std::size_t seed = add_seed(step, route_of(step));
      runner_.seeds[seed].fields = fields_of(step);
      for (const traffic::Capture& capture : step.captures) {
        runner_.define(seed, capture);
      }
    }
  }

  void add_logins() {
    for (const traffic::Identity& identity : sources_.scenario.identities) {
      if (!identity.login) {
        continue;
      }
      const std::string route = route_of(*identity.login);
      logbook_.operations.try_emplace(route, Tally{identity.login->location, true});
      runner_.set_login_route(identity.name, route);
      login_routes_.insert(route);
      const auto position = sources_.login_positions.find(identity.name);
      std::vector<std::size_t> prelude;
      for (std::size_t seed = 0;
           position != sources_.login_positions.end() && seed < position->second; ++seed) {
        if (!is_read(runner_.seeds[seed].step)) {
          prelude.push_back(seed);
        }
      }
      runner_.set_prelude(identity.name, std::move(prelude));
    }
  }

  void add_drafts() {
    std::vector<const Draft*> drafts =
        mapped(sources_.drafts, [](const Draft& each) { return &each; });
    std::stable_sort(drafts.begin(), drafts.end(), [](const Draft* left, const Draft* right) {
      return order_of(*left) < order_of(*right);
    });
    for (const Draft* draft : drafts) {
      if (examiner_.is_excluded(draft->least)) {
        logbook_.notes.insert(draft->route + " is excluded, and was not compared");
      } else if (!login_routes_.contains(draft->route)) {
        drafts_.emplace_back(
            draft, add_seed(as_identity(draft->least, sources_.scenario.identities.front().name),
                            draft->route));
      }
    }
  }

  /// Before any write, answers show what the servers start with, and what each identity is shown.
  void read_what_is_there() {
    const auto can_be_made = [&](const Draft& draft) {
      const std::size_t variable = draft.path.rfind("/{");
      return variable != std::string::npos && any_of(sources_.drafts, [&](const Draft& each) {
               return each.least.method == "POST" && each.path == draft.path.substr(0, variable);
             });
    };
    for (const auto& [draft, index] : drafts_) {
      if (draft->least.method != "GET" || can_be_made(*draft) || is_logout(draft->least)) {
        continue;
      }
      fit(*draft, index, runner_, panel_, sightings_);
      const Seed& seed = runner_.seeds[index];
      for (const std::string& identity : runner_.identities()) {
        if (identity == seed.step.identity || !seed.is_sound() || rows_of(seed.answer).empty()) {
          continue;
        }
        Step theirs = as_identity(seed.step, identity);
        theirs.captures.clear();
        if (const auto result = runner_.run(
                {.occasion = {"as " + ticked(identity), identity}, .acts = {{theirs, index}}})) {
          sightings_.learn_foreign(index, seed.step, result->answers);
        }
      }
    }
  }

  /// First as they are written; then each kind of write alone, as the variations will send it.
  void play_steps() {
    const std::size_t count = sources_.scenario.steps.size();
    std::set<std::string> kinds;
    std::vector<std::size_t> writes;
    for (std::size_t index = 0; index < count; ++index) {
      Seed& seed = runner_.seeds[index];
      const bool was_pristine = panel_.is_pristine();
      const auto result = is_logout(seed.step)
                              ? std::nullopt
                              : runner_.run({.occasion = {"the step as it is written"},
                                             .acts = {{seed.step, index}},
                                             .reads = Trial::Reads::kNone,
                                             .keeps = true});
      if (!result || !result->answers.old_accepts) {
        continue;
      }
      const bool is_needed = !seed.step.captures.empty();
      if (!kinds.insert(kind_of(seed)).second && !is_needed) {
        continue;  // A recording asks many things over and over, and one of each is enough to vary.
      }
      seed.old_accepts = true;
      seed.new_accepts = result->answers.new_accepts;
      seed.answer = result->answers.before.response.json;
      seed.answer_headers = result->answers.before.headers;
      sightings_.learn(index, seed.step, result->answers, was_pristine && is_read(seed.step));
      if (!is_read(seed.step) && seed.is_sound()) {
        writes.push_back(index);
      }
    }
    runner_.forget_things();
    for (const std::size_t index : writes) {
      make_repeatable(index, runner_);
    }
  }

  /// With one database under two servers, each would answer for the other's writes.
  void require_separate_state() {
    for (std::size_t index = 0; index < runner_.seeds.size() && examiner_.requests_left() > 20;
         ++index) {
      const Seed& create = runner_.seeds[index];
      const Seed* list = first_of(runner_.seeds, [&](const Seed& each) {
        return each.step.method == "GET" && each.is_sound() && each.step.path == create.step.path;
      });
      if (create.step.method != "POST" || !create.is_sound() || !create.is_repeatable ||
          list == nullptr || runner_.is_spent() ||
          !runner_.run({.acts = {runner_.act_of(index)}, .reads = Trial::Reads::kNone})) {
        continue;
      }
      Step write = encoded(runner_.act_of(index).step);
      Step read = list->step;
      write.captures.clear();
      read.captures.clear();
      if (panel_.can_ask(write) && panel_.can_ask(read) && panel_.shares_state(write, read)) {
        throw NotMeasured(create.step.location,
                          "the servers share their state: what one was sent with " + create.route +
                              " shows in another's list",
                          "give each its own database; a scenario's server gets a new folder as "
                          "$SEMPROOF_SCRATCH");
      }
      return;
    }
  }

  const Sources& sources_;
  Runner& runner_;
  Panel& panel_;
  const Examiner& examiner_;
  Logbook& logbook_;
  Sightings sightings_;
  std::set<std::string> login_routes_;
  std::vector<std::pair<const Draft*, std::size_t>> drafts_;  ///< Each with its seed.
};

}  // namespace

bool is_logout(const Step& step) {
  std::string last = to_lower_ascii(step.path.substr(step.path.rfind('/') + 1));
  std::erase_if(last, [](char c) { return c == '-' || c == '_'; });
  return last == "logout" || last == "signout" || (step.method == "DELETE" && last == "session");
}

void sow(const Sources& sources, Runner& runner, Panel& panel, const Examiner& examiner,
         Logbook& logbook) {
  Sower(sources, runner, panel, examiner, logbook).sow();
}

}  // namespace semproof::probing
