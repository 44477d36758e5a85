#include "gates/traffic/session/server.h"

#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <algorithm>

#include "gates/workspace/checkout.h"
#include "gates/workspace/clock.h"
#include "gates/workspace/http.h"
#include "gates/workspace/system.h"
#include "validator/base/error.h"
#include "validator/base/file_descriptor.h"
#include "validator/base/text.h"

namespace semproof::traffic {

int free_port() {
  const FileDescriptor probe = os::open_tcp_socket();
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* general = reinterpret_cast<sockaddr*>(&address);
  if (bind(probe.get(), general, size) != 0 || getsockname(probe.get(), general, &size) != 0) {
    throw NotMeasured({}, "cannot find a free port: " + describe_errno(errno));
  }
  return ntohs(address.sin_port);
}

std::string url_at(const Server& server, int port, Variables& variables) {
  variables.bind("port", Value::integer(port));
  return variables.fill(server.url.empty() ? "http://127.0.0.1:{{port}}" : server.url,
                        server.location);
}

RunningServer::RunningServer(const Server& server, std::string url, const std::string& folder,
                             Variables& variables, Preparation preparation)
    : server_(server),
      variables_(variables),
      url_(std::move(url)),
      log_(scratch_.write("server.log", "")) {
  if (send_request({.url = url_ + server.ready_path, .time_limit_seconds = 2}).failure !=
      HttpResponse::Failure::kRefused) {
    throw NotMeasured(server.location, "something else already listens at " + url_,
                      "stop it, or let the server take $PORT");
  }
  variables.bind("scratch", Value::string(scratch_.path()));
  ProcessOptions options{.folder = folder,
                         .environment = {{"PORT", variables.fill("{{port}}", server.location)},
                                         {"SEMPROOF_SCRATCH", scratch_.path()}},
                         .output_file = log_,
                         .time_limit_seconds = server.time_limit_seconds};
  for (const auto& [name, value] : server.environment) {
    options.environment.emplace_back(name, variables.fill(value, server.location));
  }
  if (!server.prepare.empty() && preparation == Preparation::kRun) {
    if (const ProcessResult result = run_process(script_command(server.prepare), options);
        !result.succeeded()) {
      give_up("its `prepare` command " + describe_ending(result));
    }
    was_given_state_ = list_folder(scratch_.path()).size() > 1;
  }
  process_ = std::make_unique<BackgroundProcess>(shell_command(server.start), options);
}

void RunningServer::await_ready() {
  const double start = monotonic_seconds();
  while (!is_ready()) {
    // A command that ends well may have left the server running in the background.
    if (const int status = process_->exit_code().value_or(0);
        status != 0 || InterruptGuard::interrupted()) {
      give_up(fmt::format("it exited with {}", status));
    }
    if (monotonic_seconds() > start + server_.time_limit_seconds) {
      give_up(fmt::format("it was not ready within {} s", server_.time_limit_seconds));
    }
    sleep_seconds(std::clamp((monotonic_seconds() - start) / 4, 0.02, 0.25));
  }
}

bool RunningServer::is_ready() const {
  if (!contains(read_file(log_), server_.ready_text)) {
    return false;
  }
  const HttpResponse response =
      send_request({.url = url_ + server_.ready_path, .time_limit_seconds = 2});
  return response.failure == HttpResponse::Failure::kNone &&
         (server_.ready_path.empty() || response.status < 400);
}

std::string RunningServer::log_tail() const {
  return tail_of(variables_.redacted_log(read_file(log_)));
}

void RunningServer::give_up(const std::string& cause) const {
  throw NotMeasured(server_.location, "the server did not start: " + cause, log_tail());
}

}  // namespace semproof::traffic
