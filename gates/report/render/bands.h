#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "gates/report/report.h"

namespace semproof {

/// The headings under which people read findings, most pressing first.
enum class Band : std::uint8_t {
  kProblem,  ///< Not about a change: an invalid document, a changeset that understates.
  kBreaking,
  kUndecided,
  kCompatible,
  kRemark,
  kWaived,
  kCosmetic,
};

Band band_of(const Finding& finding);
std::string_view title_of(Band band);

struct BandOfFindings {
  Band band;
  std::vector<const Finding*> findings;  ///< Errors first; otherwise in the report's order.
};

/// The bands that hold a finding, in order.
std::vector<BandOfFindings> sort_into_bands(const Report& report);

}  // namespace semproof
