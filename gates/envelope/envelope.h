#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gates/config/config.h"
#include "gates/report/report.h"

namespace semproof::envelope {

/// Each optional part overrides `envelopes` in semproof.yaml.
struct Request {
  std::vector<std::string> operands;
  std::optional<std::string> ledger{};
  std::optional<std::string> profile{};
  std::optional<std::string> baseline{};
  bool update_baseline = false;
  std::vector<std::string> allowed_paths{};
  Config config{};
};

/// The `envelope` gate: holds responses to profiles, invariants and the ledger.
Report run(const Request& request);

}  // namespace semproof::envelope
