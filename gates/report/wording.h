#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "gates/report/report.h"
#include "validator/base/text.h"

namespace semproof {

/// "PASS", "FAIL" or "NOT MEASURED".
std::string_view headline(Verdict verdict);

/// Whether a level is the whole truth, or something that was not measured could raise it.
enum class Bound : std::uint8_t { kExact, kLower };

/// "level major (breaking, narrows)", "level none or more".
std::string describe(const Change& change, Bound bound = Bound::kExact);

/// One line that a terminal or a CI log shows as it is: control characters, direction overrides
/// and the openings of CI log commands are spelt as escapes.
std::string printable(std::string_view text);

/// Without their endings; none for "".
std::vector<std::string_view> split_lines(std::string_view text);

}  // namespace semproof
