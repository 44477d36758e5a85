#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gates/config/sections/route.h"
#include "gates/workspace/glob.h"

namespace semproof {

class Setting;

/// A part of some responses that differs between any two runs.
struct NoiseEntry {
  RoutePattern route;
  std::optional<Glob> pointer{};
  std::string header{};  ///< In lower case; empty if there is a pointer.
};

/// `behaviour`.
struct BehaviourSettings {
  std::vector<std::string> headers{};  ///< In lower case.
  std::vector<std::string> row_keys{};
  std::vector<NoiseEntry> noise{};
  std::optional<std::string> openapi{};
  bool strict = false;

  static BehaviourSettings read(const Setting& file);
};

}  // namespace semproof
