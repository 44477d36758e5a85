// orders-server CHANGE...: serves the orders service on $PORT until it is stopped. It takes one
// connection at a time and keeps it open. It starts in a millisecond, so that the tests can afford
// a whole probe for each planted change.

#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <optional>

#include "tests/gates/probe/service/orders.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

/// Takes the first request off what has been received, if it is whole.
std::optional<Call> take_call(std::string& received) {
  const std::size_t end = received.find("\r\n\r\n");
  if (end == std::string::npos) {
    return std::nullopt;
  }
  const std::vector<std::string_view> lines =
      split_lines(std::string_view(received).substr(0, end));
  Call call{std::string(words(lines[0])[0]), std::string(words(lines[0])[1])};
  for (const std::string_view line : std::span(lines).subspan(1)) {
    call.headers.emplace_back(to_lower_ascii(line.substr(0, line.find(':'))),
                              trim(line.substr(line.find(':') + 1)));
  }
  const auto length = static_cast<std::size_t>(
      parse_integer(traffic::header_value(call.headers, "content-length")).value_or(0));
  if (received.size() < end + 4 + length) {
    return std::nullopt;
  }
  call.body = received.substr(end + 4, length);
  received.erase(0, end + 4 + length);
  return call;
}

std::string response_to(const Call& call, const Answer& answer) {
  const Value& value = answer.body;
  const std::string body =
      value.is_string() || value.is_null() ? std::string(value.as_string()) : to_json(value);
  std::string head =
      fmt::format("HTTP/1.1 {} Status\r\ncontent-length: {}\r\n", answer.status, body.size());
  if (!body.empty()) {
    head +=
        fmt::format("content-type: {}\r\n", value.is_string() ? "text/csv" : "application/json");
  }
  for (const auto& [name, text] : answer.headers) {
    head += fmt::format("{}: {}\r\n", name, text);
  }
  return head + "\r\n" + (call.method == "HEAD" ? "" : body);
}

void converse(int connection, Orders& orders) {
  std::string received;
  std::array<char, 1U << 16U> buffer{};
  for (ssize_t size = 0; (size = read(connection, buffer.data(), buffer.size())) > 0;) {
    received.append(buffer.data(), static_cast<std::size_t>(size));
    while (const std::optional<Call> call = take_call(received)) {
      const std::string response = response_to(*call, orders.serve(*call));
      send(connection, response.data(), response.size(), MSG_NOSIGNAL);
    }
  }
}

}  // namespace
}  // namespace semproof::testing

int main(int count, char** arguments) {
  const char* port = std::getenv("PORT");
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  const sockaddr_in address{.sin_family = AF_INET,
                            .sin_port = htons(port != nullptr ? std::stoi(port) : 0),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (bind(listener, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      listen(listener, 8) != 0) {
    return 1;
  }
  semproof::testing::Orders orders({arguments + 1, arguments + count});
  for (int connection = 0; (connection = accept(listener, nullptr, nullptr)) >= 0;
       close(connection)) {
    semproof::testing::converse(connection, orders);
  }
}
