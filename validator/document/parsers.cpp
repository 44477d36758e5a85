#include "validator/document/parsers.h"

#include <fmt/core.h>

#include "validator/base/text_position.h"
#include "validator/document/number.h"

namespace semproof {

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
