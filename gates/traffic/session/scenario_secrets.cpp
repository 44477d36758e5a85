#include "gates/traffic/session/scenario_secrets.h"

#include <fmt/core.h>

#include "gates/traffic/session/client.h"
#include "gates/workspace/files.h"
#include "gates/workspace/inputs.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/reader.h"
#include "validator/schema/uri.h"
#include "validator/unicode/ascii.h"

namespace semproof::traffic {
namespace {

class Lifter {
 public:
  explicit Lifter(Scenario& scenario) : scenario_(scenario) {}

  void lift(Step& step) {
    const std::string owner = step.logs_in && !step.identity.empty() ? step.identity : step.name;
    if (const std::size_t question = step.path.find('?'); question != std::string::npos) {
      step.path = step.path.substr(0, question + 1) +
                  lifted_form(step.path.substr(question + 1), owner, true);
    }
    lift(step.query, owner);
    lift(step.headers, owner);
    if (step.json) {
      lift(*step.json, "", owner);
    } else if (step.raw) {
      step.raw = lifted_form(*step.raw, owner, false);
    }
  }

  void lift(Pairs& pairs, const std::string& owner) {
    for (auto& [name, value] : pairs) {
      if (is_credential(name) && is_spelt_out(value)) {
        // The scheme of `Bearer abc` is no secret.
        const std::size_t start = name.ends_with("uthorization") ? value.find(' ') + 1 : 0;
        value =
            value.substr(0, start) + variable_for(Value::string(value.substr(start)), name, owner);
      }
    }
  }

 private:
  static bool is_spelt_out(std::string_view text) { return !text.empty() && !contains(text, "{{"); }

  std::string variable_for(const Value& secret, std::string_view name, const std::string& owner) {
    std::string stem;
    for (const char c : fmt::format("{}_{}", owner.empty() ? "recorded" : owner, name)) {
      const char upper = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
      stem += unicode::is_alphanumeric(c) ? upper : '_';
    }
    std::string variable = stem;
    for (int count = 2; scenario_.variables.try_emplace(variable, secret).first->second != secret;
         ++count) {
      variable = fmt::format("{}_{}", stem, count);
    }
    if (!holds(scenario_.secrets, variable)) {
      scenario_.secrets.push_back(variable);
    }
    return variable_text(variable);
  }

  void lift(Value& value, std::string_view name, const std::string& owner) {
    if (is_secret_name(name) && (value.is_number() || is_spelt_out(value.as_string()))) {
      value = Value::string(variable_for(value, name, owner));
    }
    for (Value& item : value.mutable_items()) {
      lift(item, name, owner);
    }
    for (Member& member : value.mutable_members()) {
      lift(member.value, member.key, owner);
    }
  }

  /// A variable is percent-encoded where it fills a path, and not where it fills a raw body.
  std::string lifted_form(const std::string& text, const std::string& owner, bool is_in_path) {
    const auto lifted_pair = [&](std::string_view pair) {
      const std::string name(pair.substr(0, pair.find('=')));
      const std::string value(pair.substr(std::min(name.size() + 1, pair.size())));
      if (!is_secret_name(name) || !is_spelt_out(value)) {
        return std::string(pair);
      }
      return name + "=" +
             variable_for(Value::string(is_in_path ? schema::percent_decode(value) : value), name,
                          owner);
    };
    return join(mapped(split(text, '&'), lifted_pair), "&");
  }

  Scenario& scenario_;
};

Scenario read_file_of(const std::string& path) {
  return read_scenario(read_document(read_input(path), input_name(path)));
}

}  // namespace

void lift_secrets(Scenario& scenario) {
  Lifter lifter(scenario);
  lifter.lift(scenario.headers, "scenario");
  if (scenario.server) {
    lifter.lift(scenario.server->environment, "server");
  }
  for (Identity& identity : scenario.identities) {
    lifter.lift(identity.headers, identity.name);
    if (identity.login) {
      lifter.lift(*identity.login);
    }
  }
  for (Step& step : scenario.steps) {
    lifter.lift(step);
  }
}

bool is_secret_variable(const Scenario& scenario, const std::string& name) {
  return is_secret_name(name) || holds(scenario.secrets, name);
}

Scenario load_scenario(const std::string& path) {
  Scenario scenario = read_file_of(path);
  const std::string other_path = join_path(parent_path(path), scenario.secrets_from);
  if (scenario.secrets_from.empty() || !is_file(other_path)) {
    return scenario;
  }
  Scenario other = read_file_of(other_path);
  lift_secrets(other);
  for (const auto& [name, value] : other.variables) {
    if (is_secret_variable(other, name)) {
      scenario.variables.emplace(name, value);
    }
  }
  return scenario;
}

}  // namespace semproof::traffic
