#include "gates/traffic/probing/witness.h"

#include <fmt/core.h>

#include <array>

#include "gates/traffic/probing/seeding.h"
#include "gates/traffic/session/scenario_secrets.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/writer.h"

namespace semproof::probing {
namespace {

using traffic::Scenario;

constexpr std::size_t kMaxShownBytes = 8000;
constexpr std::size_t kMinSearchedBytes = 6;

/// A secret that is also spelt out under an innocent name, or in a document's example.
std::string without_secrets(std::string_view text, const Scenario& scenario,
                            const char* form = "{{{{{}}}}}") {
  std::string result(text);
  for (const auto& [name, value] : scenario.variables) {
    if (value.as_string().size() >= kMinSearchedBytes && is_secret_variable(scenario, name)) {
      result = replace_all(result, value.as_string(), fmt::format(fmt::runtime(form), name));
    }
  }
  return result;
}

void hide_secrets(Value& value, const Scenario& scenario) {
  if (value.is_string()) {
    value = Value::string(without_secrets(value.as_string(), scenario));
  }
  for (Value& item : value.mutable_items()) {
    hide_secrets(item, scenario);
  }
  for (Member& member : value.mutable_members()) {
    hide_secrets(member.value, scenario);
  }
}

/// The step with its identity's headers, so that it needs no `identities`.
Step standing_alone(Step step, const Scenario& scenario) {
  const auto* identity =
      first_of(scenario.identities, [&](const auto& each) { return each.name == step.identity; });
  if (identity != nullptr && !step.logs_in && !identity->headers.empty()) {
    step.headers.insert(step.headers.begin(), identity->headers.begin(), identity->headers.end());
    step.auth = identity->login ? step.auth : Step::Auth::kNone;
  }
  if (identity == nullptr || !identity->login || identity == &scenario.identities.front()) {
    step.identity.clear();
  }
  if (step.json) {
    hide_secrets(*step.json, scenario);
  }
  for (traffic::Pairs* pairs : {&step.query, &step.headers}) {
    for (auto& [name, value] : *pairs) {
      value = without_secrets(value, scenario);
    }
  }
  step.raw = step.raw ? std::optional(without_secrets(*step.raw, scenario)) : std::nullopt;
  return step;
}

std::vector<Step> steps_of(const Confirmed& confirmed, const Scenario& scenario) {
  const Journal& journal = *confirmed.suspect->journal;
  std::vector<Step> steps;
  std::vector<std::string> wanted;
  for (auto index = confirmed.entries.rbegin(); index != confirmed.entries.rend(); ++index) {
    const Entry& entry = journal[*index];
    Step step = standing_alone(entry.step, scenario);
    // A capture that finds nothing stops `record`, and the last step may well be refused.
    std::erase_if(step.captures, [&](const auto& capture) {
      return !step.logs_in && std::erase(wanted, capture.name) == 0;
    });
    append(wanted, variables_in(step));
    step.name = fmt::format("{}. {}", confirmed.entries.rend() - index,
                            step.logs_in ? "log in as " + entry.step.identity : entry.route);
    steps.push_back(std::move(step));
  }
  std::reverse(steps.begin(), steps.end());
  return steps;
}

Value answer_of(const traffic::Exchange& exchange) {
  constexpr std::array<std::string_view, 6> kOfTransport{
      "date", "server", "connection", "keep-alive", "content-length", "transfer-encoding"};
  Value headers = Value::object();
  for (const auto& [name, value] : exchange.headers) {
    if (!holds(kOfTransport, name)) {
      headers.set(name, Value::string(traffic::header_value(exchange.headers, name)));
    }
  }
  Value answer =
      Value().set("status", Value::integer(exchange.status)).set("headers", std::move(headers));
  const traffic::Body& body = exchange.response;
  const std::string text = body.is_json() ? to_json(body.json) : body.bytes;
  if (text.size() > kMaxShownBytes) {
    answer.set("body", Value::string(std::string(utf8_prefix(text, kMaxShownBytes / 4)) + "…"));
  } else if (!text.empty()) {
    answer.set("body", body.is_json() ? body.json : Value::string(text));
  }
  return answer;
}

}  // namespace

Value witness_of(const Confirmed& confirmed, const Scenario& scenario) {
  const Value written = traffic::write_scenario(
      {.steps = steps_of(confirmed, scenario), .headers = scenario.headers});
  Value witness = Value().set("steps", written["steps"]);
  if (const Value* headers = written.find("headers")) {
    witness.set("headers", *headers);
  }
  return witness.set("before", answer_of(confirmed.answers.before))
      .set("after", answer_of(confirmed.answers.after));
}

Scenario scenario_of(const std::vector<const Confirmed*>& confirmed, const Scenario& scenario) {
  Scenario written{.headers = scenario.headers,
                   .server = scenario.server,
                   .time_limit_seconds = scenario.time_limit_seconds};
  std::vector<std::vector<Step>> witnesses =
      mapped(confirmed, [&](const Confirmed* each) { return steps_of(*each, scenario); });
  // Those that only read come first, while the servers are as they started; a logout comes last.
  std::stable_sort(witnesses.begin(), witnesses.end(), [](const auto& left, const auto& right) {
    const auto order = [](const std::vector<Step>& steps) {
      return std::pair(any_of(steps, is_logout), any_of(steps, [](const Step& each) {
                         return !is_read(each) && !each.logs_in;
                       }));
    };
    return order(left) < order(right);
  });
  std::set<std::string> logged_in;
  std::set<std::string> captured{"origin"};
  std::size_t number = 0;
  for (std::vector<Step>& steps : witnesses) {
    ++number;
    for (Step& step : steps) {
      if (step.logs_in && !logged_in.insert(step.identity).second) {
        continue;
      }
      for (const traffic::Capture& capture : step.captures) {
        captured.insert(capture.name);
      }
      step.name = fmt::format("{}.{}", number, step.name);
      written.steps.push_back(std::move(step));
    }
  }
  // A scenario needs a step, and with nothing found there are only the ordinary ones.
  if (written.steps.empty()) {
    const auto* identity =
        first_of(scenario.identities, [](const auto& each) { return each.login.has_value(); });
    written.steps.push_back(identity != nullptr ? standing_alone(*identity->login, scenario)
                                                : Step{.method = "GET", .path = "/"});
    written.steps.back().name = "nothing was found";
  }
  for (const auto& [name, value] : scenario.variables) {
    if (!is_secret_variable(scenario, name) && !captured.contains(name) && !scenario.is_replay) {
      hide_secrets(written.variables[name] = value, scenario);
    }
  }
  written.secrets = scenario.secrets;
  if (written.server) {
    written.server->skipped_with_url = true;
    for (std::string* command : {&written.server->prepare, &written.server->start}) {
      *command = without_secrets(*command, scenario, "${{{}}}");
    }
    for (auto& [name, value] : written.server->environment) {
      value = without_secrets(value, scenario);
    }
  }
  return written;
}

}  // namespace semproof::probing
