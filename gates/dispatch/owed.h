#pragma once

#include <string>
#include <vector>

#include "gates/config/branch.h"
#include "gates/config/path_rules.h"
#include "gates/report/report.h"

namespace semproof::dispatch {

/// An entry of `gates` in semproof.yaml.
struct Gate {
  std::string name;
  std::string command{};  ///< On one line.
  PathRules paths{};
  std::vector<std::string> needs{};
  double time_limit_seconds = 0;
  Location location{};
  std::string reason{};  ///< Why it is owed.
  std::string selected_by{};
};

/// The gates that the branch owes, each after those that it needs; or else those named in `only`.
/// Adds a finding for each gate whose paths match no file. Throws `InputError` for a cycle, an
/// unknown or repeated name, or a bad glob, and `NotMeasured` if no gate is declared.
std::vector<Gate> owed_gates(const Branch& branch, const std::vector<std::string>& only,
                             std::vector<Finding>& findings);

Subject subject_of(const Gate& gate);

}  // namespace semproof::dispatch
