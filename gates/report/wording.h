#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "gates/report/report.h"

namespace semproof {

/// "1 file", "2 files". Give `plural` where adding an s is wrong.
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});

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
