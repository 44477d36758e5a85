#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace semproof {

using Headers = std::vector<std::pair<std::string, std::string>>;

struct HttpRequest {
  std::string method = "GET";
  std::string url{};
  Headers headers{};
  std::string body{};
  double time_limit_seconds = 30;
  std::size_t max_body_bytes = std::size_t{32} << 20U;
  /// With none, a redirect is the answer.
  long max_redirects = 0;
  bool use_proxy = false;  ///< Whether the environment's proxy settings apply.
};

struct HttpResponse {
  enum class Failure : std::uint8_t { kNone, kRefused, kTimeout, kTooLarge, kOther };
  Failure failure = Failure::kNone;
  std::string cause{};  ///< Of a failure, in words.
  int status = 0;
  std::string status_text{};
  std::string version{};  ///< "HTTP/1.1".
  Headers headers{};
  std::string body{};  ///< Decompressed.
  double seconds = 0;
};

/// Sends HTTP and HTTPS requests one at a time, and keeps the connection open between them. If the
/// server has closed it meanwhile, the request is sent once more over a new one.
class HttpConnection {
 public:
  /// Throws `NotMeasured` if libcurl is not installed.
  HttpConnection();
  HttpConnection(const HttpConnection&) = delete;
  HttpConnection& operator=(const HttpConnection&) = delete;
  ~HttpConnection();

  HttpResponse send(const HttpRequest& request);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Sends one request over a new connection, so nothing is ever retried.
HttpResponse send_request(const HttpRequest& request);

}  // namespace semproof
