#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gates/config/config.h"
#include "gates/report/report.h"
#include "ledgers/seed/load.h"

namespace semproof::seed {

struct Request {
  std::vector<std::string> operands;
  std::optional<std::string> objects{};
  std::optional<Mode> default_mode{};  ///< Overrides `seeds.default-mode`.
  Config config{};

  // For a plan only.
  std::optional<std::string> rows{};
  std::optional<std::string> write_rows{};
  LoadOptions options{};
};

/// `seed check`.
Report check(const Request& request);
/// `seed plan`: what a load would do. It writes to no database.
Report plan(const Request& request);

}  // namespace semproof::seed
