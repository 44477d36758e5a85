#pragma once

#include <type_traits>

// Character tests that, unlike <cctype>, ignore the locale and take any code point or byte.

namespace semproof::unicode {

template <typename Char>
constexpr bool is_digit(Char c) {
  return c >= '0' && c <= '9';
}

template <typename Char>
constexpr bool is_letter(Char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

template <typename Char>
constexpr bool is_alphanumeric(Char c) {
  return is_letter(c) || is_digit(c);
}

template <typename Char>
constexpr bool is_hex_digit(Char c) {
  return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

/// The value of a decimal or hexadecimal digit.
template <typename Char>
constexpr unsigned digit_value(Char c) {
  const auto code = static_cast<unsigned>(static_cast<std::make_unsigned_t<Char>>(c));
  return is_digit(c) ? code - '0' : (code | 0x20U) - 'a' + 10;
}

}  // namespace semproof::unicode
