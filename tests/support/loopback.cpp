#include "tests/support/loopback.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

namespace semproof::testing {
namespace {

bool is_whole(const std::string& request) {
  constexpr std::string_view kLength = "Content-Length: ";
  const std::size_t end = request.find("\r\n\r\n");
  const std::size_t length = request.find(kLength);
  return end != std::string::npos &&
         (length > end ||
          request.size() >= end + 4 + std::stoul(request.substr(length + kLength.size())));
}

void answer(int connection, const Loopback::Handler& handler) {
  std::string request;
  std::array<char, 4096> buffer{};
  while (!is_whole(request)) {
    const ssize_t size = read(connection, buffer.data(), buffer.size());
    if (size <= 0) {
      return;
    }
    request.append(buffer.data(), size);
  }
  const std::string response = handler(request);
  send(connection, response.data(), response.size(), MSG_NOSIGNAL);
}

}  // namespace

Loopback::Loopback(Handler handler, int port)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* general = reinterpret_cast<sockaddr*>(&address);
  if (bind(socket_, general, size) != 0 || getsockname(socket_, general, &size) != 0 ||
      listen(socket_, 8) != 0) {
    throw std::runtime_error("cannot listen on loopback");
  }
  url_ = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
  thread_ = std::thread([this, handler = std::move(handler)] {
    for (int connection = accept(socket_, nullptr, nullptr); connection >= 0;
         connection = accept(socket_, nullptr, nullptr)) {
      answer(connection, handler);
      close(connection);
    }
  });
}

Loopback::~Loopback() {
  shutdown(socket_, SHUT_RDWR);
  thread_.join();
  close(socket_);
}

std::string http_response(int status, const std::string& body, const std::string& headers) {
  return "HTTP/1.1 " + std::to_string(status) + " Status\r\nConnection: close\r\n" + headers +
         "Content-Type: application/json\r\nContent-Length: " + std::to_string(body.size()) +
         "\r\n\r\n" + body;
}

}  // namespace semproof::testing
