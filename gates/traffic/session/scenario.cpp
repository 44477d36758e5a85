#include "gates/traffic/session/scenario.h"

#include <array>
#include <set>

#include "ledgers/traffic/har.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/utf8.h"
#include "validator/document/number.h"
#include "validator/document/writer.h"
#include "validator/evaluate/conformance.h"

namespace semproof::traffic {
namespace {

constexpr double kRequestSeconds = 30;
constexpr double kStartSeconds = 120;

std::string text_of(const Value& value) {
  return value.is_string() || value.is_null() ? std::string(value.as_string()) : to_json(value);
}

double seconds_of(const Value& value, double fallback) {
  return value.is_number() ? value.as_number().to_double() : fallback;
}

Pairs pairs_of(const Value& object) {
  return mapped(object.members(),
                [](const Member& member) { return std::pair(member.key, text_of(member.value)); });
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
  for (const Member& capture : entry["capture"].members()) {
    step.captures.emplace_back(capture.key,
                               capture.value.is_string()
                                   ? text_of(capture.value)
                                   : to_lower_ascii(capture.value["header"].as_string()));
  }
  if (const Value* login = entry.find("login")) {
    step.auth = Step::Auth::kNone;
    if (login->is_string()) {
      step.captures.emplace_back("token", login->as_string());
    }
  }
  return step;
}

Scenario replay_of(const Document& document) {
  constexpr std::array<std::string_view, 7> kOfTransport{
      "host",          "content-length",   "connection", "accept-encoding", "transfer-encoding",
      "if-none-match", "if-modified-since"};
  const std::vector<Exchange> exchanges = read_har(document);
  const Exchange* first =
      first_of(exchanges, [](const Exchange& each) { return each.response.is_json(); });
  Scenario scenario{.time_limit_seconds = kRequestSeconds};
  for (const Exchange& old : exchanges) {
    // What went to another host is not this server's to answer, and may hold its credentials.
    if (old.is_asset() || old.origin != (first != nullptr ? first : exchanges.data())->origin) {
      continue;
    }
    Step& step = scenario.steps.emplace_back(Step{.name = old.step,
                                                  .location = old.location,
                                                  .method = old.method,
                                                  .path = old.target,
                                                  .headers = old.request_headers,
                                                  .auth = Step::Auth::kNone,
                                                  .old_answer = old.response.json});
    std::erase_if(step.headers, [&](const auto& header) {
      return header.first.starts_with(':') || holds(kOfTransport, header.first);
    });
    if (old.request.is_json()) {
      step.json = old.request.json;
    } else if (old.request.state != Body::State::kEmpty) {
      step.raw = old.request.bytes;
    }
    scenario.old_origin = old.origin;
  }
  return scenario;
}

Scenario scenario_of(const Document& document) {
  require_conforms(document, "scenario.schema.json");
  const Value& root = document.root;
  Scenario scenario{.secrets = strings_of(root["secrets"]),
                    .headers = pairs_of(root["headers"]),
                    .time_limit_seconds = seconds_of(root["timeout"], kRequestSeconds)};
  for (const Member& variable : root["variables"].members()) {
    scenario.variables.emplace(variable.key, variable.value);
  }
  if (const Value* server = root.find("server")) {
    const Value& ready = (*server)["ready"];
    scenario.server =
        Server{text_of((*server)["prepare"]), text_of((*server)["start"]),
               text_of((*server)["url"]),     text_of(ready["path"]),
               text_of(ready["log"]),         seconds_of((*server)["timeout"], kStartSeconds),
               pairs_of((*server)["env"]),    {document.name, server->position()}};
  }
  std::set<std::string> names;
  for (const Value& entry : (root.is_array() ? root : root["steps"]).items()) {
    const Step& step = scenario.steps.emplace_back(read_step(entry, document.name));
    if (!names.insert(step.name).second) {
      throw InputError(step.location, "another step is called " + quote(step.name) + " too",
                       "recordings are paired by these names");
    }
  }
  return scenario;
}

}  // namespace

Scenario read_scenario(const Document& document) {
  Scenario scenario = is_har(document.root) ? replay_of(document) : scenario_of(document);
  if (scenario.steps.empty()) {
    throw InputError({document.name}, "there is no request to make");
  }
  return scenario;
}

}  // namespace semproof::traffic
