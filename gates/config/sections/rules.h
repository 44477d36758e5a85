#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string_view>

#include "validator/base/location.h"
#include "validator/finding/grades.h"

namespace semproof {

class Setting;

/// What `rules` says of one rule. `level` and `effect` are for findings about a change, and
/// `severity` for the others.
struct RuleOverride {
  std::optional<Level> level{};
  std::optional<Effect> effect{};
  std::optional<Severity> severity{};
  Location location{};  ///< Of the rule's id.
};

/// `rules`.
struct RuleSettings {
  std::map<std::string, RuleOverride, std::less<>> overrides{};

  /// An empty override for a rule that is not named.
  [[nodiscard]] RuleOverride of(std::string_view rule) const;

  static RuleSettings read(const Setting& file);
};

}  // namespace semproof
