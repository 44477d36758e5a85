#pragma once

#include <cstdint>
#include <string>

#include "gates/config/config.h"
#include "gates/report/report.h"
#include "gates/workspace/clock.h"

namespace semproof::policy {

/// Whether findings of one cause are still to be folded into one. A fingerprint covers every place
/// of its cause, so that has to happen after `rules` and before the waivers.
enum class Repeats : std::uint8_t { kKeep, kGroup };

/// What a comparison outside a branch (`diff`, `behaviour`, `probe`) is held to.
struct ComparisonTerms {
  Level allow = Level::kMinor;
  Date today = semproof::today();
  Repeats repeats = Repeats::kKeep;
  /// The compared folder on disk, if the findings name files from there. `check` names them from
  /// the repository's root, and with this a waiver that was written for `check` counts here too.
  std::string folder{};
};

/// Applies the `rules` and `waivers` of semproof.yaml to a report's findings, brings its subjects
/// and its `change` into line with them, and then does what `hold_to_level` does.
///
/// A waiver that matches nothing is passed over, since it may be meant for another comparison.
Verdict hold_comparison(Report& report, const Config& config, const ComparisonTerms& terms);

}  // namespace semproof::policy
