#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gates/config/sections/route.h"
#include "validator/invariant/invariant.h"

namespace semproof {

class Setting;

/// What is expected of the responses on some routes.
struct EnvelopeRoute {
  RoutePattern route;
  std::vector<std::int64_t> statuses{};
  std::string profile{};  ///< A built-in name, "none", or a resolved path; may be empty.
  std::vector<invariant::Invariant> invariants{};
};

/// `envelopes`.
struct EnvelopeSettings {
  std::optional<std::string> ledger{};
  std::optional<std::string> baseline{};
  std::vector<EnvelopeRoute> routes{};

  static EnvelopeSettings read(const Setting& file);
};

}  // namespace semproof
