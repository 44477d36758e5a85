#pragma once

#include <functional>
#include <string>
#include <thread>

namespace semproof::testing {

/// An HTTP server on 127.0.0.1, by default at a free port, for as long as this object lives.
class Loopback {
 public:
  /// Gets a whole request, and gives a whole response.
  using Handler = std::function<std::string(const std::string&)>;

  explicit Loopback(Handler handler, int port = 0);
  Loopback(const Loopback&) = delete;
  Loopback& operator=(const Loopback&) = delete;
  ~Loopback();

  [[nodiscard]] const std::string& url() const { return url_; }

 private:
  int socket_;
  std::string url_;
  std::thread thread_;
};

/// A JSON response. Each of the further headers ends with CRLF.
std::string http_response(int status, const std::string& body, const std::string& headers = {});

}  // namespace semproof::testing
