#pragma once

#include <memory>
#include <string>

#include "gates/traffic/session/variables.h"
#include "gates/workspace/files.h"
#include "gates/workspace/process.h"

namespace semproof::traffic {

/// A port of the loopback interface that nothing listens on.
int free_port();

/// A scenario's server. It runs from the time it is ready until this is destroyed.
class RunningServer {
 public:
  /// Throws `NotMeasured`, with the tail of the log, if it does not become ready.
  RunningServer(const Server& server, const std::string& url, const std::string& folder,
                Variables& variables);

  [[nodiscard]] std::string log_tail() const;

 private:
  [[noreturn]] void give_up(const std::string& cause) const;
  [[nodiscard]] bool is_ready(const std::string& url) const;

  const Server& server_;
  const Variables& variables_;
  TemporaryFolder scratch_;
  std::string log_;
  std::unique_ptr<BackgroundProcess> process_;
};

}  // namespace semproof::traffic
