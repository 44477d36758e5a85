#pragma once

#include <cstdint>

#include "gates/config/path_rules.h"

namespace semproof {

class Setting;

/// What follows when something was not measured.
enum class Unmeasured : std::uint8_t {
  kFail,  ///< The exit status is 3.
  kWarn,  ///< It is reported, and leaves the exit status alone.
};

/// `unmeasured` and `irrelevant`.
struct CoverageSettings {
  Unmeasured unmeasured = Unmeasured::kFail;
  /// Amends the built-in list of files that cannot matter.
  PathRules irrelevant{};

  static CoverageSettings read(const Setting& file);
};

}  // namespace semproof
