#pragma once

#include <string>
#include <vector>

#include "gates/workspace/glob.h"
#include "validator/base/location.h"

namespace semproof {

class Setting;

/// A command that writes committed files.
struct GeneratorEntry {
  std::string name;  ///< Its command, unless it has a name.
  std::string command{};
  std::vector<Glob> outputs{};
  std::vector<Glob> lent{};  ///< Ignored folders that it needs.
  bool edits_in_place = false;
  bool is_ratchet = false;
  double time_limit_seconds = 0;
  Location location{};
};

/// `generated`.
struct GeneratedSettings {
  std::vector<GeneratorEntry> entries{};

  static GeneratedSettings read(const Setting& file);
};

}  // namespace semproof
