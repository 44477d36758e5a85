#pragma once

#include <optional>
#include <string>
#include <vector>

#include "validator/base/date.h"
#include "validator/base/location.h"

namespace semproof {

class Setting;

struct WaiverEntry {
  std::string fingerprint;
  std::string reason{};
  std::optional<Date> expires{};  ///< The last day on which it holds.
  std::string promise{};          ///< As written: a URL, or a file with or without a `#fragment`.
  std::string promise_file{};     ///< That file, resolved; empty for a URL.
  /// Whether it is for `diff`, `behaviour` or `probe`, so that `check` need not find its finding.
  bool is_for_another_command = false;
  Location location{};
};

/// `waivers`.
struct WaiverSettings {
  std::vector<WaiverEntry> entries{};

  static WaiverSettings read(const Setting& file);
};

}  // namespace semproof
