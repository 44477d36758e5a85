#include <array>
#include <set>

#include "gates/traffic/session/scenario.h"
#include "gates/traffic/session/variables.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/number.h"

namespace semproof::traffic {
namespace {

void set_text(Value& object, std::string_view key, const std::string& text) {
  if (!text.empty()) {
    object.set(key, Value::string(text));
  }
}

void set_pairs(Value& object, std::string_view key, const Pairs& pairs) {
  Value members;
  for (const auto& [name, value] : pairs) {
    members.set(name, Value::string(value));
  }
  if (!pairs.empty()) {
    object.set(key, std::move(members));
  }
}

Value write_capture(const Capture& capture) {
  Value entry;
  entry.set(capture.is_of_header() ? "header" : "pointer", Value::string(capture.source));
  if (capture.where.is_object()) {
    entry.set("where", capture.where);
  }
  set_text(entry, "query", capture.parameter);
  set_text(entry, "segment", capture.last_segment ? "last" : "");
  return entry.members().size() == 1 && !capture.is_of_header() ? Value::string(capture.source)
                                                                : entry;
}

/// `query` is an object, so a name that is sent twice has to go into the path.
void write_target(const Step& step, Value& entry) {
  std::set<std::string> names;
  if (all_of(step.query, [&](const auto& pair) { return names.insert(pair.first).second; })) {
    entry.set("path", Value::string(step.path));
    set_pairs(entry, "query", step.query);
    return;
  }
  const auto encode = [](const auto& pair) {
    return percent_encode(pair.first) + "=" +
           (variables_in(pair.second).empty() ? percent_encode(pair.second) : pair.second);
  };
  entry.set("path", Value::string(step.path + (contains(step.path, "?") ? "&" : "?") +
                                  join(mapped(step.query, encode), "&")));
}

Value seconds_value(double seconds) {
  return Value::number(Number::from_double(seconds).value_or(0));
}

Value write_server(const Server& server) {
  Value entry;
  set_text(entry, "prepare", server.prepare);
  set_text(entry, "start", server.start);
  set_text(entry, "url", server.url);
  set_pairs(entry, "env", server.environment);
  Value ready;
  set_text(ready, "path", server.ready_path);
  set_text(ready, "log", server.ready_text);
  if (ready.is_object()) {
    entry.set("ready", std::move(ready));
  }
  entry.set("timeout", seconds_value(server.time_limit_seconds));
  if (server.skipped_with_url) {
    entry.set("skip-with-url", Value::boolean(true));
  }
  return entry;
}

}  // namespace

Value write_step(const Step& step) {
  constexpr std::array<const char*, 4> kAuths{"", "none", "bearer", "cookie"};
  Value entry;
  set_text(entry, "name", step.name);
  set_text(entry, "as", step.identity);
  set_text(entry, "method", step.method);
  write_target(step, entry);
  set_pairs(entry, "headers", step.headers);
  if (step.json) {
    entry.set("json", *step.json);
  } else if (step.raw) {
    entry.set("raw", Value::string(*step.raw));
  }
  if (step.logs_in) {
    entry.set("login", Value::boolean(true));
  } else {
    set_text(entry, "auth", kAuths.at(static_cast<std::size_t>(step.auth)));
  }
  Value captures;
  for (const Capture& capture : step.captures) {
    const Value written = write_capture(capture);
    if (step.logs_in && capture.name == "token" && written.as_string().starts_with('/')) {
      entry.set("login", written);
    } else {
      captures.set(capture.name, written);
    }
  }
  if (captures.is_object()) {
    entry.set("capture", std::move(captures));
  }
  return entry;
}

Value write_scenario(const Scenario& scenario) {
  Value root;
  root.set("version", Value::integer(1));
  if (scenario.server) {
    root.set("server", write_server(*scenario.server));
  }
  Value variables;
  for (const auto& [name, value] : scenario.variables) {
    variables.set(name, value);
  }
  if (variables.is_object()) {
    root.set("variables", std::move(variables));
  }
  if (!scenario.secrets.empty()) {
    root.set("secrets", array_of(scenario.secrets));
  }
  set_text(root, "secrets-from", scenario.secrets_from);
  set_pairs(root, "headers", scenario.headers);
  if (scenario.time_limit_seconds) {
    root.set("timeout", seconds_value(*scenario.time_limit_seconds));
  }
  root.set("steps", Value::array(mapped(scenario.steps, write_step)));
  return root;
}

}  // namespace semproof::traffic
