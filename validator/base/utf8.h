#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// Only `find_invalid_utf8` is strict. The rest take a surrogate's three-byte form as one code
// point, as `Value` does, and any other stray byte as U+FFFD.

namespace semproof {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

/// The offset of the first byte that is not well-formed UTF-8, if any.
std::optional<std::size_t> find_invalid_utf8(std::string_view text);
bool is_ascii(std::string_view text);
std::size_t count_code_points(std::string_view text);
/// Decodes the code point at `offset`, which must be inside `text`, and moves past it.
char32_t next_code_point(std::string_view text, std::size_t& offset);
void append_utf8(std::string& text, char32_t code_point);
std::u32string decode_utf8(std::string_view text);
std::string encode_utf8(std::u32string_view code_points);
/// The first `count` code points.
std::string_view utf8_prefix(std::string_view text, std::size_t count);
/// With A to Z in lower case.
std::string to_lower_ascii(std::string_view text);

}  // namespace semproof
