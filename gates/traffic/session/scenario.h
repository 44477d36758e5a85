#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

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
  /// From a variable's name to a JSON Pointer, or to a header's name in lower case.
  Pairs captures{};
  /// For a replayed HAR: what was answered then, by which new ids are told from old ones.
  std::optional<Value> old_answer{};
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
};

struct Scenario {
  std::vector<Step> steps{};
  std::map<std::string, Value> variables{};
  std::vector<std::string> secrets{};  ///< Names of variables, beyond those that sound secret.
  Pairs headers{};
  std::optional<Server> server{};
  double time_limit_seconds = 0;  ///< For each request.
  std::string old_origin{};       ///< For a replayed HAR: where it was recorded.
};

/// Reads a scenario, a bare list of steps, or a HAR to replay. Throws `InputError`.
Scenario read_scenario(const Document& document);

}  // namespace semproof::traffic
