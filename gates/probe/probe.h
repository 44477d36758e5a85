#pragma once

#include <optional>
#include <string>

#include "gates/traffic/probing/probing.h"

namespace semproof::probe {

struct Request {
  std::string scenario;  ///< A path.
  std::string before;    ///< A URL, a folder or a git ref.
  std::string after;
  std::optional<std::string> written_scenario;  ///< Where to save the witnesses.
  Level allow = Level::kMinor;
  probing::Options options;
  Config config;
};

/// The `probe` gate.
Report run(const Request& request);

}  // namespace semproof::probe
