#include "tools/cli/streams.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <string>

#include "validator/base/error.h"

namespace semproof::cli {
namespace {

/// Returns 0, or the reason for stopping short.
int write_all(int stream, std::string_view text) {
  // A handler, unlike SIG_IGN, is not passed on to the programs that we start.
  std::signal(SIGPIPE, [](int /*signal*/) {});
  while (!text.empty()) {
    const ssize_t written = write(stream, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      pollfd waiting{.fd = stream, .events = POLLOUT};
      poll(&waiting, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

void write_output_stream(std::string_view text) {
  const int failure = write_all(STDOUT_FILENO, text);
  if (failure != 0 && failure != EPIPE) {
    throw InputError(
        {}, std::string("cannot write the report to standard output: ") + std::strerror(failure));
  }
}

void write_error_stream(std::string_view text) { write_all(STDERR_FILENO, text); }

bool output_takes_colour() {
  return variable("NO_COLOR").empty() && variable("TERM") != "dumb" && isatty(STDOUT_FILENO) != 0;
}

}  // namespace semproof::cli
