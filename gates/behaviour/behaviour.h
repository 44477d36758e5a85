#pragma once

#include <optional>
#include <string>

#include "gates/config/config.h"
#include "gates/report/report.h"

namespace semproof::behaviour {

struct Request {
  std::string before;
  std::string after;
  std::optional<std::string> repeat{};   ///< A second recording of the old build.
  std::optional<std::string> openapi{};  ///< The description that answers keep to.
  Level allow = Level::kMinor;
  Config config{};
  bool strict = false;  ///< Whether any other value breaks too.
};

/// The `behaviour` gate. Throws `NotMeasured` if no exchange has a partner.
Report run(const Request& request);

}  // namespace semproof::behaviour
