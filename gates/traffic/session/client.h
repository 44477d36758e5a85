#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gates/traffic/session/variables.h"
#include "gates/workspace/http.h"
#include "ledgers/traffic/har.h"

namespace semproof::traffic {

/// What came of a step. Nothing in it is redacted.
struct Reply {
  Exchange exchange{};
  Circumstances circumstances{};
  HttpResponse::Failure failure = HttpResponse::Failure::kNone;
  std::string cause{};            ///< Of a failure, in words.
  std::vector<Capture> missed{};  ///< The captures whose value the answer did not have.
};

/// Sends steps to one server. It keeps the captured values, and each identity's token and cookies.
class Client {
 public:
  enum class Connections : std::uint8_t { kOnePerRequest, kReused };

  /// The scenario must outlive the client.
  Client(const Scenario& scenario, Connections connections, double time_limit_seconds);

  /// Call it before `send`. Throws `InputError` for what is no http or https URL without a query.
  void aim_at(std::string url);
  /// Throws `InputError` for an unbound variable.
  Reply send(const Step& step);
  /// Whether each of these variables has a value when this identity asks.
  bool has_values(const std::vector<std::string>& names, const std::string& identity);
  /// Closes a connection that is being reused. Later requests get one each.
  void hang_up() { connection_.reset(); }

  [[nodiscard]] const std::string& url() const { return url_; }
  Variables& variables() { return variables_; }

 private:
  struct Credentials {
    std::map<std::string, std::string> cookies;
    std::map<std::string, Value> captured;  ///< By its login.
    Pairs headers;
  };

  void become(const std::string& identity);
  std::string cookies_for(std::string_view recorded, const Location& where);
  Pairs headers_of(const Step& step);
  Exchange request_of(const Step& step);
  void remember(const Step& step, Reply& reply);

  const Scenario& scenario_;
  double time_limit_seconds_;
  Variables variables_;
  std::string url_;
  std::optional<HttpConnection> connection_;
  std::string main_;
  std::string current_;
  std::map<std::string, Credentials> credentials_;
  std::size_t sent_ = 0;
};

/// Whether a request's header of this name, in any case, says who asks.
bool is_credential(std::string_view header);

}  // namespace semproof::traffic
