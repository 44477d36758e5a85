#pragma once

#include <optional>
#include <vector>

#include "gates/contracts/measurement.h"
#include "gates/diff/diff.h"
#include "gates/report/coverage.h"

namespace semproof::diff {

struct Measured {
  contracts::Measurement measurement;
  /// For folders and packages, a row for each file that differs.
  std::optional<std::vector<CoverageRow>> coverage{};
};

/// Opens the request's two operands and compares them. Throws `InputError` for a contract that
/// changed and is malformed, and `NotMeasured` if they hold no contract.
Measured measure_operands(const Request& request);

}  // namespace semproof::diff
