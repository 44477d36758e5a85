#include "gates/traffic/session/scenario.h"

#include <array>
#include <set>

#include "gates/traffic/session/replay.h"
#include "ledgers/traffic/har.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/utf8.h"
#include "validator/document/number.h"
#include "validator/document/writer.h"
#include "validator/evaluate/conformance.h"

namespace semproof::traffic {
namespace {

constexpr double kStartSeconds = 120;

double seconds_of(const Value& value, double fallback) {
  return value.is_number() ? value.as_number().to_double() : fallback;
}

Pairs pairs_of(const Value& object) {
  return mapped(object.members(),
                [](const Member& member) { return std::pair(member.key, text_of(member.value)); });
}

Capture read_capture(const Member& entry) {
  const Value& source = entry.value;
  if (source.is_string()) {
    return {entry.key, text_of(source)};
  }
  return {.name = entry.key,
          .source = source.find("header") != nullptr ? to_lower_ascii(source["header"].as_string())
                                                     : text_of(source["pointer"]),
          .where = source["where"],
          .parameter = text_of(source["query"]),
          .last_segment = source.find("segment") != nullptr};
}

Step read_step(const Value& entry, const std::string& file) {
  constexpr std::array<std::string_view, 4> kAuths{"", "none", "bearer", "cookie"};
  Step step{
      .name = text_of(entry[entry.find("name") != nullptr ? "name" : "id"]),
      .location = {file, entry.position()},
      .method = entry.find("method") != nullptr ? text_of(entry["method"]) : "GET",
      .path = text_of(entry["path"]),
      .query = pairs_of(entry["query"]),
      .headers = pairs_of(entry["headers"]),
      .auth = static_cast<Step::Auth>(
          std::find(kAuths.begin(), kAuths.end(), entry["auth"].as_string()) - kAuths.begin())};
  step.json = entry.find("json") != nullptr ? std::optional(entry["json"]) : std::nullopt;
  step.raw = entry.find("raw") != nullptr ? std::optional(text_of(entry["raw"])) : std::nullopt;
  step.identity = text_of(entry["as"]);
  step.captures = mapped(entry["capture"].members(), read_capture);
  if (const Value* login = entry.find("login")) {
    step.auth = Step::Auth::kNone;
    step.logs_in = true;
    if (login->is_string()) {
      step.captures.push_back({"token", text_of(*login)});
    }
  }
  return step;
}

Identity read_identity(const Member& entry, const std::string& file) {
  if (entry.value.find("path") == nullptr) {
    return {.name = entry.key, .headers = pairs_of(entry.value["headers"])};
  }
  Step login = read_step(entry.value, file);
  login.name = login.name.empty() ? "log in as " + entry.key : login.name;
  login.identity = entry.key;
  return {.name = entry.key, .login = std::move(login)};
}

void require_known_identities(const Scenario& scenario) {
  std::vector<std::string> known =
      mapped(scenario.identities, [](const Identity& each) { return each.name; });
  for (const Step& step : scenario.steps) {
    if (step.logs_in) {
      known.push_back(step.identity);
    } else if (!step.identity.empty() && step.identity != kAnonymous &&
               !holds(known, step.identity)) {
      throw InputError(step.location, "nobody is called " + quote(step.identity),
                       "add the name to `identities`, or give it to an earlier step with `login`");
    }
  }
}

Scenario scenario_of(const Document& document) {
  require_conforms(document, "scenario.schema.json");
  const Value& root = document.root;
  Scenario scenario{.secrets = strings_of(root["secrets"]),
                    .headers = pairs_of(root["headers"]),
                    .openapi = text_of(root["openapi"]),
                    .excluded = strings_of(root["exclude"]),
                    .secrets_from = text_of(root["secrets-from"])};
  if (const Value* timeout = root.find("timeout")) {
    scenario.time_limit_seconds = seconds_of(*timeout, 0);
  }
  for (const Member& identity : root["identities"].members()) {
    scenario.identities.push_back(read_identity(identity, document.name));
  }
  for (const Member& variable : root["variables"].members()) {
    scenario.variables.emplace(variable.key, variable.value);
  }
  if (const Value* server = root.find("server")) {
    const Value& ready = (*server)["ready"];
    scenario.server = Server{text_of((*server)["prepare"]),
                             text_of((*server)["start"]),
                             text_of((*server)["url"]),
                             text_of(ready["path"]),
                             text_of(ready["log"]),
                             seconds_of((*server)["timeout"], kStartSeconds),
                             pairs_of((*server)["env"]),
                             {document.name, server->position()},
                             (*server)["skip-with-url"].as_boolean()};
  }
  std::set<std::string> names;
  for (const Value& entry : (root.is_array() ? root : root["steps"]).items()) {
    const Step& step = scenario.steps.emplace_back(read_step(entry, document.name));
    if (!names.insert(step.name).second) {
      throw InputError(step.location, "another step is called " + quote(step.name) + " too",
                       "recordings are paired by these names");
    }
  }
  require_known_identities(scenario);
  return scenario;
}

}  // namespace

std::string text_of(const Value& value) {
  return value.is_string() || value.is_null() ? std::string(value.as_string()) : to_json(value);
}

std::vector<Step> steps_with_logins(const Scenario& scenario) {
  std::vector<Step> steps;
  for (const Identity& identity : scenario.identities) {
    if (identity.login) {
      steps.push_back(*identity.login);
    }
  }
  append(steps, scenario.steps);
  return steps;
}

Scenario read_scenario(const Document& document) {
  Scenario scenario = is_har(document.root) ? replay_of(read_har(document)) : scenario_of(document);
  scenario.file = document.name;
  if (scenario.steps.empty() && scenario.openapi.empty()) {
    throw InputError({document.name}, "there is no request to make");
  }
  return scenario;
}

}  // namespace semproof::traffic
