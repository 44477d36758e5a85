#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gates/traffic/session/capture.h"
#include "ledgers/traffic/exchange.h"
#include "validator/document/document.h"

namespace semproof::traffic {

/// Any text of a step may hold `{{name}}`.
struct Step {
  enum class Auth : std::uint8_t {
    kUsual,  ///< The bearer token once there is one, and otherwise the cookies.
    kNone,
    kBearer,
    kCookie,
  };
  std::string name{};
  Location location{};
  std::string method{};
  std::string path{};
  Pairs query{};
  Pairs headers{};
  std::optional<Value> json{};
  std::optional<std::string> raw{};
  Auth auth = Auth::kUsual;
  std::vector<Capture> captures{};
  std::string identity{};  ///< Whose token and cookies it uses; the main identity's if empty.
  bool logs_in = false;
};

/// Someone who asks: by logging in, or by sending fixed headers such as an API key.
struct Identity {
  std::string name{};
  std::optional<Step> login{};
  Pairs headers{};
};

struct Server {
  std::string prepare{};
  std::string start{};
  std::string url{};
  std::string ready_path{};
  std::string ready_text{};  ///< In its log.
  double time_limit_seconds = 0;
  Pairs environment{};
  Location location{};
  bool skipped_with_url = false;
};

struct Scenario {
  std::vector<Step> steps{};
  std::map<std::string, Value> variables{};
  std::vector<std::string> secrets{};  ///< Names of variables, beyond those that sound secret.
  Pairs headers{};
  std::optional<Server> server{};
  std::optional<double> time_limit_seconds{};  ///< For each request.
  std::vector<Identity> identities{};          ///< The first is the main one.
  std::string openapi{};                       ///< A path, from the scenario's folder.
  std::vector<std::string> excluded{};         ///< Routes that `probe` leaves alone.
  std::string secrets_from{};                  ///< A path, from the scenario's folder.
  std::string file{};
  /// Whether it was read from a HAR. Then only captured names and those in `variables` and
  /// `secrets` are variables, and any other `{{name}}` is text that was recorded.
  bool is_replay = false;
};

/// Reads a scenario, a bare list of steps, or a HAR to replay. Throws `InputError`.
Scenario read_scenario(const Document& document);

/// The login of each identity, and then the steps.
std::vector<Step> steps_with_logins(const Scenario& scenario);

/// A string as it is, and any other value as JSON.
std::string text_of(const Value& value);

/// The inverses of reading: a step, and a scenario without its identities.
Value write_step(const Step& step);
Value write_scenario(const Scenario& scenario);

}  // namespace semproof::traffic
