#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gates/workspace/glob.h"
#include "ledgers/seed/dataset.h"
#include "validator/base/location.h"

namespace semproof {

class Setting;

/// `seeds`.
struct SeedSettings {
  std::vector<Glob> files{};  ///< The seeds that `check` checks.
  Location files_location{};
  std::optional<std::string> objects{};
  seed::Mode default_mode = seed::Mode::kUpsert;
  std::vector<seed::Mode> modes{};  ///< Those that are allowed.

  static SeedSettings read(const Setting& file);
};

}  // namespace semproof
