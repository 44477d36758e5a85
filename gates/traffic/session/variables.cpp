#include "gates/traffic/session/variables.h"

#include <unistd.h>

#include <cstdlib>

#include "ledgers/traffic/identifiers.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::traffic {
namespace {

/// A shorter id is renamed only where it is a whole value or a whole segment of a path.
constexpr std::size_t kMinRenamedBytes = 8;

std::string text_of(const Value& value) {
  return value.is_string() ? std::string(value.as_string()) : to_json(value);
}

bool is_token_character(char c) { return is_word_character(c) || c == '-'; }

}  // namespace

// The server sees the whole environment, and may print any of it before a step has used it.
Variables::Variables(const Scenario& scenario) : scenario_(scenario) {
  for (const std::string& name : scenario.secrets) {
    find(name);
  }
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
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

void Variables::learn_renames(const Value& old_answer, const Value& new_answer,
                              std::string_view name) {
  const bool is_scalar =
      old_answer.kind() == new_answer.kind() && (old_answer.is_string() || old_answer.is_number());
  if (is_scalar && (is_identifier_name(name) || is_secret_name(name) ||
                    old_answer.as_string().starts_with(kRedacted))) {
    // A placeholder may stand for a new value at each login; an id keeps its first meaning.
    if (old_answer.as_string().starts_with(kRedacted) || !renames_.contains(text_of(old_answer))) {
      rename(text_of(old_answer), text_of(new_answer));
    }
  }
  for (std::size_t index = 0;
       index < std::min(old_answer.items().size(), new_answer.items().size()); ++index) {
    learn_renames(old_answer.items()[index], new_answer.items()[index], name);
  }
  for (const Member& member : old_answer.members()) {
    learn_renames(member.value, new_answer[member.key], member.key);
  }
}

std::string Variables::renamed(std::string_view text, const Location& where) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length =
        text.starts_with('%')
            ? 3
            : std::find_if_not(text.begin(), text.end(), is_token_character) - text.begin();
    const std::string token(text.substr(0, std::max<std::size_t>(length, 1)));
    const bool stands_alone = token.size() >= kMinRenamedBytes || result.ends_with('/');
    if (const auto known = renames_.find(token); known != renames_.end() && stands_alone) {
      result += known->second;
    } else {
      result += token.starts_with(kRedacted)
                    ? text_of(require(token.substr(kRedacted.size()), where))
                    : token;
    }
    text.remove_prefix(token.size());
  }
  return result;
}

std::string Variables::fill(std::string_view text, const Location& where, bool for_url) {
  if (!scenario_.old_origin.empty()) {
    return renamed(replace_all(text, scenario_.old_origin, text_of(require("origin", where))),
                   where);
  }
  std::string result;
  for (std::size_t open = text.find("{{"); text.find("}}", open) != std::string_view::npos;
       open = text.find("{{")) {
    const std::size_t close = text.find("}}", open);
    const std::string name(trim(text.substr(open + 2, close - open - 2)));
    const bool is_name = !name.empty() && all_of(name, is_token_character);
    const std::string value = is_name ? text_of(require(name, where)) : "{";
    result.append(text.substr(0, open)).append(for_url && is_name ? percent_encode(value) : value);
    text.remove_prefix(is_name ? close + 2 : open + 1);
  }
  return result.append(text);
}

Value Variables::fill(const Value& value, const Location& where) {
  const std::string_view text = value.as_string();
  if (scenario_.old_origin.empty() && text.starts_with("{{") && text.ends_with("}}") &&
      text.size() > 4 && all_of(text.substr(2, text.size() - 4), is_token_character)) {
    return require(std::string(text.substr(2, text.size() - 4)), where);
  }
  Value result = value.is_string() ? Value::string(fill(text, where)) : value;
  for (Value& item : result.mutable_items()) {
    item = fill(item, where);
  }
  for (Member& member : result.mutable_members()) {
    const auto known = is_identifier_name(member.key) && member.value.is_number()
                           ? renames_.find(text_of(member.value))
                           : renames_.end();
    member.value = known != renames_.end() && parse_integer(known->second)
                       ? Value::number_from_text(known->second)
                       : fill(member.value, where);
  }
  return result;
}

void require_bindable(const Scenario& scenario) {
  if (!scenario.old_origin.empty()) {
    return;
  }
  Variables trial(scenario);
  for (const char* name : {"url", "origin", "port"}) {
    trial.bind(name, Value());
  }
  for (const Step& step : scenario.steps) {
    trial.fill(
        step.path + step.raw.value_or("") + (step.auth == Step::Auth::kBearer ? "{{token}}" : ""),
        step.location);
    trial.fill(step.json.value_or(Value()), step.location);
    for (const Pairs* pairs : {&step.query, &step.headers, &scenario.headers}) {
      for (const auto& [name, value] : *pairs) {
        trial.fill(value, step.location);
      }
    }
    for (const auto& [name, source] : step.captures) {
      trial.bind(name, Value());
    }
  }
}

}  // namespace semproof::traffic
