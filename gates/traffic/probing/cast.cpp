#include "gates/traffic/probing/cast.h"

#include <fmt/core.h>

#include <set>

#include "gates/traffic/probing/seed.h"
#include "gates/traffic/session/client.h"
#include "validator/base/sequence.h"
#include "validator/base/utf8.h"

namespace semproof::probing {
namespace {

using traffic::Identity;
using traffic::Pairs;
using traffic::Scenario;

Pairs credentials_in(Pairs headers) {
  std::erase_if(headers, [](const auto& header) { return !traffic::is_credential(header.first); });
  return headers;
}

/// The variables that say who asks: `token`, and any in a header such as Authorization.
std::set<std::string> credential_variables(const Scenario& scenario) {
  Step all{.headers = credentials_in(scenario.headers)};
  for (const Step& step : scenario.steps) {
    append(all.headers, credentials_in(step.headers));
  }
  const std::vector<std::string> used = variables_in(all);
  std::set<std::string> names(used.begin(), used.end());
  names.insert("token");
  return names;
}

class Caster {
 public:
  explicit Caster(Scenario& scenario)
      : scenario_(scenario),
        identities_(scenario.identities),
        variables_(credential_variables(scenario)),
        current_(identities_.empty() ? "" : identities_.front().name) {}

  std::map<std::string, std::size_t> run() {
    std::map<std::string, std::size_t> positions;
    std::vector<Step> others;
    for (Step& step : scenario_.steps) {
      if (step.logs_in ||
          any_of(step.captures, [&](const auto& each) { return variables_.contains(each.name); })) {
        positions.emplace(add_login(std::move(step)), others.size());
      } else {
        others.push_back(with_sender(std::move(step)));
      }
    }
    scenario_.steps = std::move(others);
    share_credentials();
    for (Step& step : scenario_.steps) {
      step.identity = step.identity.empty() ? identities_.front().name : step.identity;
    }
    for (const std::string& name : variables_) {
      if (!traffic::is_secret_name(name) && !holds(scenario_.secrets, name)) {
        scenario_.secrets.push_back(name);
      }
    }
    return positions;
  }

 private:
  std::string add_login(Step step) {
    std::string name = step.identity.empty() ? step.name : step.identity;
    name = name.empty() ? fmt::format("login {}", identities_.size() + 1) : name;
    current_ = step.identity.empty() || current_.empty() ? name : current_;
    if (!any_of(identities_, [&](const Identity& each) { return each.name == name; })) {
      step.identity = name;
      step.logs_in = true;
      step.auth = Step::Auth::kNone;
      identities_.push_back({name, decoded(std::move(step))});
    }
    return name;
  }

  /// The identity that sends these headers: the latest whose login fills them, or else a new one.
  std::string holder_of(const Pairs& credentials) {
    const std::vector<std::string> used = traffic::variables_in(Step{.headers = credentials});
    for (auto each = identities_.rbegin(); each != identities_.rend(); ++each) {
      const bool fills_them = each->login && each->headers.empty() &&
                              any_of(each->login->captures, [&](const auto& capture) {
                                return holds(used, capture.name);
                              });
      if (fills_them || each->headers == credentials) {
        each->headers = credentials;
        return each->name;
      }
    }
    identities_.push_back(
        {.name = fmt::format("credentials {}", identities_.size() + 1), .headers = credentials});
    return identities_.back().name;
  }

  Step with_sender(Step step) {
    // The cookies of a recording belong to its session, and a new login gives new ones.
    const auto is_cookie = [](const auto& header) {
      return to_lower_ascii(header.first) == "cookie";
    };
    if (scenario_.is_replay && !current_.empty() && std::erase_if(step.headers, is_cookie) > 0) {
      step.auth = Step::Auth::kCookie;
    }
    if (const Pairs credentials = credentials_in(step.headers); !credentials.empty()) {
      return decoded(as_identity(std::move(step), holder_of(credentials)));
    }
    const bool is_before_login =
        current_.empty() && credentials_in(scenario_.headers).empty() &&
        any_of(scenario_.steps, [](const Step& each) { return each.logs_in; });
    if (step.auth == Step::Auth::kNone || is_before_login) {
      return decoded(as_identity(std::move(step), std::string(traffic::kAnonymous)));
    }
    step.identity = step.identity.empty() ? current_ : step.identity;
    return decoded(std::move(step));
  }

  /// Credentials that the scenario sends with every request become each identity's own.
  void share_credentials() {
    if (identities_.empty()) {
      identities_.push_back({.name = "main"});
    }
    for (Identity& identity : identities_) {
      Pairs headers = credentials_in(scenario_.headers);
      append(headers, identity.headers);
      identity.headers = std::move(headers);
    }
    std::erase_if(scenario_.headers,
                  [](const auto& header) { return traffic::is_credential(header.first); });
  }

  Scenario& scenario_;
  std::vector<Identity>& identities_;
  std::set<std::string> variables_;
  std::string current_;  ///< Who asks in a step that does not say.
};

}  // namespace

std::map<std::string, std::size_t> cast_identities(Scenario& scenario) {
  return Caster(scenario).run();
}

}  // namespace semproof::probing
