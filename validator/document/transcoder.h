#pragma once

#include <cstdint>
#include <string_view>

#include "validator/document/byte_stream.h"

// Private to this folder.

namespace semproof {

inline constexpr std::string_view kUtf8ByteOrderMark = "\xEF\xBB\xBF";

/// Whether a text that starts with these bytes is UTF-16 or UTF-32.
bool is_wide_text(std::string_view start);

/// Turns UTF-16 or UTF-32 into UTF-8, and returns any other stream as it is. A malformed character
/// becomes malformed UTF-8, so that `check_text` reports it in its place.
ByteStream as_utf8(ByteStream stream);

/// Throws `InputError` at the first NUL or malformed UTF-8.
void check_text(std::string_view text, std::string_view name, std::uint32_t first_line = 1);

}  // namespace semproof
