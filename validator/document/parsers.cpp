#include "validator/document/parsers.h"

#include <fmt/core.h>

#include <algorithm>

#include "validator/base/text_position.h"
#include "validator/base/utf8.h"
#include "validator/document/number.h"
#include "validator/unicode/ascii.h"

namespace semproof {

std::string decimal_of(std::string_view digits, int radix, const Location& place) {
  if (digits.size() > kMaxRadixDigits) {
    throw LimitError(
        place,
        fmt::format("a hexadecimal or octal number is longer than the limit of {} digits",
                    kMaxRadixDigits),
        "if it is text, put it in quotes");
  }
  Number value;
  for (const char digit : digits) {
    value = value * radix + unicode::digit_value(digit);
  }
  return value.to_string();
}

std::string describe_token(std::string_view rest) {
  if (rest.empty()) {
    return "the end of the text";
  }
  constexpr std::size_t kLongestWord = 24;
  const std::size_t word =
      rest.substr(0, kLongestWord)
          .find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
  if (word != 0) {
    return fmt::format("'{}'", rest.substr(0, std::min(word, kLongestWord)));
  }
  std::size_t offset = 0;
  const char32_t first = next_code_point(rest, offset);
  if (first == '\'') {
    return "a single quote";
  }
  return first > ' ' && first < 0x7F ? fmt::format("'{}'", rest.front())
                                     : fmt::format("U+{:04X}", static_cast<std::uint32_t>(first));
}

void refuse_nesting(std::string_view name, Position position) {
  throw LimitError(in_file(name, position),
                   fmt::format("nesting is deeper than the limit of {} levels", kMaxNesting));
}

void refuse_exponent(std::string_view name, Position position) {
  throw LimitError(
      in_file(name, position),
      fmt::format("the number's exponent is past the limit of {}", Number::kMaxExponent),
      "if it is text, such as a commit id, put it in quotes");
}

void refuse_non_finite(std::string_view name, Position position, std::string_view text) {
  throw InputError(in_file(name, position),
                   fmt::format("{} is not a number that JSON can hold", text),
                   "write a finite number, or put it in quotes");
}

}  // namespace semproof
