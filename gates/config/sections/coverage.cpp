#include "gates/config/sections/coverage.h"

#include "gates/config/setting.h"

namespace semproof {

CoverageSettings CoverageSettings::read(const Setting& file) {
  return {.unmeasured = file["unmeasured"].text() == "warn" ? Unmeasured::kWarn : Unmeasured::kFail,
          .irrelevant = file["irrelevant"].path_rules()};
}

}  // namespace semproof
