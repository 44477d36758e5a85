#include "gates/traffic/session/variables.h"

#include <unistd.h>

#include <cstdlib>

#include "gates/workspace/system.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::traffic {
namespace {

bool is_name(std::string_view text) {
  return !text.empty() && all_of(text, [](char c) { return is_word_character(c) || c == '-'; });
}

void add_variables(const Value& value, std::vector<std::string>& names) {
  append(names, variables_in(value.as_string()));
  for (const Value& item : value.items()) {
    add_variables(item, names);
  }
  for (const Member& member : value.members()) {
    add_variables(member.value, names);
  }
}

}  // namespace

// The server sees the whole environment, and may print any of it before a step has used it.
Variables::Variables(const Scenario& scenario) : scenario_(scenario) {
  for (const std::string& name : scenario.secrets) {
    find(name);
  }
  for (const std::string& entry : os::environment()) {
    const std::string_view text = entry;
    const std::string_view name = text.substr(0, text.find('='));
    log_secrets_.add(name, is_secret_name(name) ? text.substr(text.find('=') + 1) : "");
  }
}

std::string Variables::redacted_log(std::string_view text) const {
  return log_secrets_.redacted(secrets_.redacted(text));
}

void Variables::bind(const std::string& name, Value value) {
  if (is_secret_name(name) || holds(scenario_.secrets, name)) {
    secrets_.declare(name, text_of(value));
  }
  values_[name] = std::move(value);
}

const Value* Variables::find(const std::string& name) {
  if (!values_.contains(name)) {
    if (const char* text = std::getenv(name.c_str())) {
      bind(name, Value::string(text));
    } else if (scenario_.variables.contains(name)) {
      bind(name, scenario_.variables.at(name));
    }
  }
  return values_.contains(name) ? &values_.at(name) : nullptr;
}

const Value& Variables::require(const std::string& name, const Location& where) {
  const Value* value = find(name);
  if (value == nullptr) {
    throw InputError(
        where, "the variable `" + name + "` is unbound",
        "set it in the environment or under `variables`, or capture it in an earlier step");
  }
  return *value;
}

bool Variables::is_variable(const std::string& name) const {
  return is_name(name) && (!scenario_.is_replay || values_.contains(name) ||
                           scenario_.variables.contains(name) || holds(scenario_.secrets, name));
}

std::string Variables::fill(std::string_view text, const Location& where, bool for_url) {
  std::string result;
  for (std::size_t open = text.find("{{"); text.find("}}", open) != std::string_view::npos;
       open = text.find("{{")) {
    const std::size_t close = text.find("}}", open);
    const std::string name(trim(text.substr(open + 2, close - open - 2)));
    const bool is_known = is_variable(name);
    const std::string value = is_known ? text_of(require(name, where)) : "{";
    result.append(text.substr(0, open)).append(for_url && is_known ? percent_encode(value) : value);
    text.remove_prefix(is_known ? close + 2 : open + 1);
  }
  return result.append(text);
}

Value Variables::fill(const Value& value, const Location& where) {
  const std::string_view text = value.as_string();
  if (text.starts_with("{{") && text.ends_with("}}")) {
    if (const std::string name(text.substr(2, text.size() - 4)); is_variable(name)) {
      return require(name, where);
    }
  }
  if (value.is_array()) {
    return Value::array(
        mapped(value.items(), [&](const Value& item) { return fill(item, where); }));
  }
  if (value.is_object()) {
    return Value::object(mapped(value.members(), [&](const Member& member) {
      return Member{member.key, fill(member.value, where)};
    }));
  }
  return value.is_string() ? Value::string(fill(text, where)) : value;
}

std::string variable_text(std::string_view name) { return "{{" + std::string(name) + "}}"; }

std::vector<std::string> variables_in(std::string_view text) {
  std::vector<std::string> names;
  for (std::size_t open = text.find("{{"); text.find("}}", open) != std::string_view::npos;
       open = text.find("{{", open + 1)) {
    if (const std::string_view name = trim(text.substr(open + 2, text.find("}}", open) - open - 2));
        is_name(name)) {
      names.emplace_back(name);
    }
  }
  return names;
}

std::vector<std::string> variables_in(const Step& step) {
  std::vector<std::string> names = variables_in(step.path);
  for (const Pairs* pairs : {&step.query, &step.headers}) {
    for (const auto& [name, value] : *pairs) {
      append(names, variables_in(value));
    }
  }
  if (step.json) {
    add_variables(*step.json, names);
  } else if (step.raw) {
    append(names, variables_in(*step.raw));
  }
  std::vector<std::string> distinct;
  for (std::string& name : names) {
    if (!holds(distinct, name)) {
      distinct.push_back(std::move(name));
    }
  }
  return distinct;
}

void require_bindable(const Scenario& scenario) {
  if (scenario.is_replay) {
    return;
  }
  Variables trial(scenario);
  for (const char* name : {"url", "origin", "port"}) {
    trial.bind(name, Value());
  }
  for (const Step& step : steps_with_logins(scenario)) {
    for (const std::string& name : variables_in(step)) {
      trial.fill(variable_text(name), step.location);
    }
    trial.fill(step.auth == Step::Auth::kBearer ? "{{token}}" : "", step.location);
    for (const auto& [name, value] : scenario.headers) {
      trial.fill(value, step.location);
    }
    for (const Capture& capture : step.captures) {
      trial.bind(capture.name, Value());
    }
  }
  for (const Identity& identity : scenario.identities) {
    for (const auto& [name, value] : identity.headers) {
      trial.fill(value, {scenario.file});
    }
  }
}

}  // namespace semproof::traffic
