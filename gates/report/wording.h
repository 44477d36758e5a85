#pragma once

#include <string>
#include <string_view>

#include "gates/report/report.h"
#include "validator/base/text.h"

namespace semproof {

/// "PASS", "FAIL" or "NOT MEASURED".
std::string_view headline(Verdict verdict);

/// "level major: breaking, narrows and widens".
std::string describe(const Change& change);

/// One line that a terminal or a CI log shows as it is: control characters, direction overrides
/// and the openings of CI log commands are spelt as escapes.
std::string printable(std::string_view text);

/// Without their endings; none for "".
std::vector<std::string_view> split_lines(std::string_view text);

}  // namespace semproof
