#pragma once

#include <optional>
#include <string>

#include "gates/report/report.h"

namespace semproof::generated {

struct Request {
  std::optional<std::string> config_path{};
  bool fix = false;
  bool no_exec = false;
  std::size_t jobs = 1;
};

/// The `generated` gate: runs each generator in a copy of the work tree, and compares its files.
Report run(const Request& request);

}  // namespace semproof::generated
