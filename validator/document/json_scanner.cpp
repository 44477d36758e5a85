#include "validator/document/json_scanner.h"

#include <charconv>

#include "validator/base/text_position.h"
#include "validator/base/utf8.h"
#include "validator/document/number_parts.h"

namespace semproof {
namespace {

// The code unit of a `\uXXXX` at the start of `text`, or 0.
char32_t escaped_unit(std::string_view text) {
  constexpr std::size_t kLength = 6;
  std::uint32_t unit = 0;
  if (text.size() < kLength || !text.starts_with("\\u") ||
      std::from_chars(text.data() + 2, text.data() + kLength, unit, 16).ptr !=
          text.data() + kLength) {
    return 0;
  }
  return unit;
}

}  // namespace

void JsonScanner::skip_number() {
  const std::string_view rest(cursor_, end_);
  const std::size_t length = number_length(rest);
  const char next = cursor_[length];
  if (length == 0 || (next >= '0' && next <= '9') || next == '.' || next == 'e' || next == 'E') {
    if (rest.starts_with("-Infinity")) {
      refuse_non_finite(request_.name, position_, "-Infinity");
    }
    const bool leading_zero = length != 0 && next >= '0' && next <= '9';
    throw InputError(
        in_file(request_.name, position_),
        leading_zero ? "a number cannot start with a needless zero" : "the number is malformed",
        "if it is text, put it in double quotes");
  }
  if (!exponent_in_range(rest.substr(0, length))) {
    refuse_exponent(request_.name, position_);
  }
  cursor_ += length - 1;
}

bool JsonScanner::skip_comment() {
  const std::string_view rest(cursor_, end_);
  const bool block = rest.starts_with("/*");
  if (!block && !rest.starts_with("//")) {
    return false;
  }
  if (!request_.allow_comments) {
    throw InputError(in_file(request_.name, position_of(cursor_)), "JSON does not allow comments",
                     "remove the comment, name the file .jsonc, or pass --jsonc to `validate`");
  }
  const std::size_t end = block ? rest.find("*/", 2) : rest.find_first_of("\r\n");
  if (block && end == std::string_view::npos) {
    throw InputError(in_file(request_.name, position_of(cursor_)), "the comment is never closed");
  }
  for (const char byte : rest.substr(0, block ? end + 2 : end)) {
    ++cursor_;
    count_column(byte);
    if (byte == '\n') {
      start_line(cursor_);
    }
  }
  return true;
}

// RapidJSON passes a lone low surrogate through by itself.
bool JsonScanner::take_lone_surrogate() {
  constexpr std::size_t kEscapeLength = 6;
  const std::string_view rest(cursor_, end_);
  const char32_t high = escaped_unit(rest);
  if (high < 0xD800 || high > 0xDBFF) {
    return false;
  }
  const char32_t low = escaped_unit(rest.substr(kEscapeLength));
  if (low >= 0xDC00 && low <= 0xDFFF) {
    return false;
  }
  flush_run();
  append_utf8(decoded_, high);
  cursor_ += kEscapeLength;
  return true;
}

void JsonScanner::refuse_trailing_comma() const {
  PositionCounter counter({begin_, end_}, request_.first_line);
  throw InputError(
      in_file(request_.name, counter.at(static_cast<std::size_t>(previous_end_ - begin_) - 1)),
      "JSON does not allow a trailing comma",
      "remove the comma, name the file .jsonc, or pass --jsonc to `validate`");
}

}  // namespace semproof
