#pragma once

#include <string>
#include <vector>

#include "gates/config/path_rules.h"
#include "validator/base/location.h"

namespace semproof {

class Setting;

/// A command that a change may owe.
struct GateEntry {
  std::string name;
  std::string script{};
  PathRules paths{};  ///< Without entries, the gate is always owed.
  std::vector<std::string> needs{};
  double time_limit_seconds = 0;
  Location location{};
};

/// `gates`.
struct GateSettings {
  std::vector<GateEntry> entries{};

  static GateSettings read(const Setting& file);
};

}  // namespace semproof
