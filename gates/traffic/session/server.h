#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "gates/traffic/session/variables.h"
#include "gates/workspace/files.h"
#include "gates/workspace/process.h"

namespace semproof::traffic {

/// A port of the loopback interface that nothing listens on.
int free_port();

/// Where a server that is given this port will listen. Binds `port`.
std::string url_at(const Server& server, int port, Variables& variables);

enum class Preparation : std::uint8_t { kRun, kSkip };

/// A scenario's server. It runs until this is destroyed.
class RunningServer {
 public:
  /// Starts it and returns at once, so that several can come up together. This and `await_ready`
  /// throw `NotMeasured`, with the tail of the log, if it does not start.
  RunningServer(const Server& server, std::string url, const std::string& folder,
                Variables& variables, Preparation preparation = Preparation::kRun);
  void await_ready();

  /// Whether `prepare` left anything in $SEMPROOF_SCRATCH, so that each fresh server needs it.
  [[nodiscard]] bool was_given_state() const { return was_given_state_; }
  [[nodiscard]] std::string log_tail() const;

 private:
  [[noreturn]] void give_up(const std::string& cause) const;
  [[nodiscard]] bool is_ready() const;

  const Server& server_;
  const Variables& variables_;
  std::string url_;
  bool was_given_state_ = false;
  TemporaryFolder scratch_;
  std::string log_;
  std::unique_ptr<BackgroundProcess> process_;
};

}  // namespace semproof::traffic
