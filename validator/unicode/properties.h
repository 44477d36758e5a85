#pragma once

#include <optional>
#include <string_view>

#include "validator/unicode/char_set.h"

// These throw NotMeasured if Unicode's tables cannot be loaded.

namespace semproof::unicode {

/// The code points of a property as ECMA-262 spells it inside `\p{...}`: `L`, `Letter`, `Emoji`,
/// `Script=Greek`. Nothing for a name that ECMA-262 does not allow.
[[nodiscard]] std::optional<CharSet> find_property(std::string_view expression);

[[nodiscard]] bool is_identifier_start(char32_t code_point);
[[nodiscard]] bool is_identifier_part(char32_t code_point);

}  // namespace semproof::unicode
