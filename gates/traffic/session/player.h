#pragma once

#include <functional>
#include <optional>
#include <string>

#include "gates/report/report.h"
#include "gates/traffic/session/scenario.h"

namespace semproof::traffic {

struct Setting {
  std::optional<std::string> url{};  ///< By default, that of the scenario's server.
  std::string folder{};              ///< Where the server's commands run.
  bool no_exec = false;
  bool dry_run = false;  ///< `run` only checks the scenario.
  std::optional<double> time_limit_seconds{};
  std::function<void(std::string_view)> progress{};
};

struct Recorded {
  Value har;  ///< Redacted.
  Section table;
};

/// Makes the requests, once each and in order. Throws `InputError` for an unbound variable, and
/// `NotMeasured` if the server does not start or a request gets no answer.
Recorded play(const Scenario& scenario, const Setting& setting);

}  // namespace semproof::traffic
