#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "validator/document/number.h"

// Private to this folder.

namespace semproof {

/// A number spelt out as digits * 10^exponent, for what 64 bits cannot do.
struct NumberParts {
  bool negative = false;
  std::string digits;
  std::int64_t exponent = 0;

  /// Without leading or trailing zeros; zero has no digits.
  static NumberParts of(const Number& number);
  /// coefficient * 10^exponent.
  static Number scaled(std::int64_t coefficient, std::int64_t exponent);
  [[nodiscard]] Number to_number() const;
  /// How many digits stand before the decimal point; negative for 0.05.
  [[nodiscard]] std::int64_t magnitude() const {
    return static_cast<std::int64_t>(digits.size()) + exponent;
  }
};

/// The length of the longest prefix of `text` that is a JSON number.
std::size_t number_length(std::string_view text);
/// Whether a JSON number's exponent is within `Number::kMaxExponent`.
bool exponent_in_range(std::string_view number);

}  // namespace semproof
