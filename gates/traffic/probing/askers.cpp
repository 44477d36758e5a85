#include "gates/traffic/probing/askers.h"

#include <fmt/core.h>

#include "gates/traffic/probing/seeding.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::probing {
namespace {

using traffic::kAnonymous;
using traffic::variables_in;
using Place = Field::Place;
using Reads = Trial::Reads;

constexpr std::size_t kMaxPrivileged = 8;

/// The variable for a second thing of the same kind.
std::string other_name(const std::string& variable) { return "other_" + variable; }

/// The act by which the identity makes that second thing, if some seed gives the variable.
std::optional<Act> making_another(const std::string& variable, const std::string& identity,
                                  Runner& runner) {
  const std::optional<std::size_t> maker = runner.maker_of(variable);
  if (!maker) {
    return std::nullopt;
  }
  Act act = sent_by(runner.act_of(*maker), identity);
  std::erase_if(act.step.captures, [&](const auto& each) { return each.name != variable; });
  if (act.step.captures.empty()) {
    return std::nullopt;
  }
  act.step.captures.front().name = other_name(variable);
  return act;
}

/// `/projects/{mine}/files/{yours}`: a server may check only the parent.
void add_other_parents(std::size_t index, Runner& runner, std::vector<Trial>& trials) {
  const std::vector<std::string> things = variables_in(runner.seeds[index].step.path);
  for (const std::string& identity : runner.identities()) {
    if (auto parent =
            things.size() > 1 ? making_another(things.front(), identity, runner) : std::nullopt) {
      Act act = sent_by(runner.act_of(index), identity);
      act.step.path = replace_all(act.step.path, traffic::variable_text(things.front()),
                                  traffic::variable_text(other_name(things.front())));
      trials.push_back({{fmt::format("as {}, below another parent", ticked(identity)), "parent"},
                        {*std::move(parent), std::move(act)}});
    }
  }
}

/// `{"customerId": yours}`: a server may check only the things in the path.
void add_foreign_references(std::size_t index, const std::string& identity, Runner& runner,
                            std::vector<Trial>& trials) {
  for (const Field& field : runner.seeds[index].fields) {
    const std::vector<std::string> held = variables_in(field.value.as_string());
    const std::string variable = held.empty() ? field.made : held.front();
    if (auto thing = field.place == Place::kBody ? making_another(variable, identity, runner)
                                                 : std::nullopt) {
      const Value theirs = Value::string(traffic::variable_text(other_name(variable)));
      trials.push_back(
          {{fmt::format("with {} as what {} made", ticked(field.label()), ticked(identity)),
            field.label()},
           {*std::move(thing), {with(runner.act_of(index).step, field, theirs), index}}});
    }
  }
}

}  // namespace

Act sent_by(Act act, const std::string& identity) {
  act.step = as_identity(std::move(act.step), identity);
  return act;
}

std::vector<Trial> ask_everyone(std::size_t index, Runner& runner) {
  std::vector<Trial> trials;
  const auto add = [&](std::string label, const std::string& aspect, Act act) {
    trials.push_back(
        {.occasion = {std::move(label), aspect}, .acts = {std::move(act)}, .tells_access = true});
  };
  const std::string nobody(kAnonymous);
  add("the ordinary request", "", runner.act_of(index));
  add("without credentials", nobody, sent_by(runner.act_of(index), nobody));
  for (const std::string& identity : runner.identities()) {
    if (identity != runner.seeds[index].step.identity) {
      add("as " + ticked(identity), identity, sent_by(runner.act_of(index), identity));
    }
  }
  return trials;
}

std::vector<Trial> vary_identity(std::size_t index, Runner& runner) {
  const Seed& seed = runner.seeds[index];
  const std::string nobody(kAnonymous);
  std::vector<Trial> trials;
  const auto add = [&](std::string label, const std::string& aspect, Act act,
                       std::string owner = {}) {
    trials.push_back(
        {{std::move(label), aspect}, {std::move(act)}, Reads::kNear, std::move(owner)});
  };
  std::vector<std::string> others = runner.identities();
  std::erase(others, seed.step.identity);
  for (const auto& [header, value] : runner.false_credentials()) {
    Act forged = sent_by(runner.act_of(index), nobody);
    forged.step = with_header(std::move(forged.step), header, value);
    add(header == "authorization" ? "with a false token" : "with a false " + ticked(header), nobody,
        std::move(forged));
  }
  add_other_parents(index, runner, trials);
  for (const std::string& identity : others) {
    if (!variables_in(seed.step).empty()) {
      add(fmt::format("as {}, on its own", ticked(identity)), identity,
          sent_by(runner.act_of(index), identity), identity);
      add(fmt::format("on what {} made", ticked(identity)), "of " + identity, runner.act_of(index),
          identity);
    }
    add_foreign_references(index, identity, runner, trials);
    // The full request may refer to things that the other lacks, and be refused for that alone.
    if (!seed.alternatives.empty() && seed.alternatives.front().json != seed.step.json) {
      Act least = runner.act_of(index);
      least.step.json = seed.alternatives.front().json;
      runner.freshen(least.step, seed.unique);
      add(fmt::format("as {}, with the least body", ticked(identity)), identity,
          sent_by(std::move(least), identity));
    }
    // A flag or a choice may be for some roles only, as `all=true` and `role: admin` are.
    std::size_t count = 0;
    for (const Field& field : seed.fields) {
      std::vector<Value> values = field.choices;
      if (field.value.is_boolean() || (values.empty() && field.place == Place::kQuery)) {
        values = {field.value};
      }
      for (const Value& value : values) {
        if (count++ < kMaxPrivileged * (is_read(seed.step) ? 4 : 1)) {
          add(fmt::format("as {}, with {} as {}", ticked(identity), ticked(field.label()),
                          abbreviate(value, 40)),
              identity, sent_by({with(runner.act_of(index).step, field, value), index}, identity));
          // The value may be refused from anybody, which is found without this.
          trials.back().occasion.is_vague = true;
        }
      }
    }
  }
  return trials;
}

std::vector<Trial> vary_session(const traffic::Scenario& scenario, Runner& runner) {
  std::vector<Trial> trials;
  const traffic::Identity& main = scenario.identities.front();
  const Seed* read = first_of(runner.seeds, [&](const Seed& each) {
    return each.step.method == "GET" && each.is_sound() && each.needs_credentials &&
           each.step.identity == main.name;
  });
  for (std::size_t index = 0; index < runner.seeds.size(); ++index) {
    if (is_logout(runner.seeds[index].step)) {
      trials.push_back({{"after the logout", "logout"}, {runner.act_of(index)}, Reads::kNone});
      if (read != nullptr) {
        trials.back().acts.push_back({read->step, index, read->route});
      }
      trials.back().ends_session = true;
    }
  }
  if (!main.login || runner.seeds.empty()) {
    return trials;
  }
  Step login = as_identity(*main.login, std::string(kAnonymous));
  login.headers = main.login->headers;
  login.logs_in = false;
  login.captures.clear();
  const std::size_t index = runner.seeds.size();
  runner.seeds.push_back({login, runner.login_route(main.name)});
  for (const Field& field : fields_of(login)) {
    for (const std::optional<Value>& value :
         {std::optional(Value::string("probe-wrong")), std::optional<Value>()}) {
      if (field.place == Place::kBody && field.value.is_string()) {
        trials.push_back({{ticked(field.label()) + (value ? " wrong" : " left out"), field.label()},
                          {{with(login, field, value), index}},
                          Reads::kNone});
      }
    }
  }
  return trials;
}

}  // namespace semproof::probing
