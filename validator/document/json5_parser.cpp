// JSON5 (https://spec.json5.org). Debian 12 has no C or C++ library that reads it, and RapidJSON's
// switches stop at comments and trailing commas. The recursion is safe, because the builder limits
// the depth.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/text_position.h"
#include "validator/base/utf8.h"
#include "validator/document/number_parts.h"
#include "validator/document/parsers.h"
#include "validator/document/value_builder.h"
#include "validator/unicode/ascii.h"
#include "validator/unicode/properties.h"

namespace semproof {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kHexDigits = "0123456789abcdefABCDEF";

bool ends_line(char32_t c) { return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029; }

bool is_space(char32_t c) {
  constexpr std::array<char32_t, 10> kSpaces{' ',    '\t',   '\v',   '\f',   0xA0,
                                             0x1680, 0x202F, 0x205F, 0x3000, 0xFEFF};
  return ends_line(c) || holds(kSpaces, c) || (c >= 0x2000 && c <= 0x200A);
}

bool fits_name(char32_t c, bool is_first) {
  if (c < 0x80) {
    return unicode::is_letter(c) || c == '$' || c == '_' || (!is_first && unicode::is_digit(c));
  }
  const bool is_joiner = c == 0x200C || c == 0x200D;
  return is_first ? unicode::is_identifier_start(c) : is_joiner || unicode::is_identifier_part(c);
}

class Json5Parser {
 public:
  Json5Parser(std::string_view text, const ParseRequest& request)
      : text_(text), name_(request.name), positions_(text, request.first_line), builder_(request) {}

  Document parse() {
    skip_to_token();
    if (rest().empty()) {
      throw InputError(place(at_), "the text is empty, but a JSON5 value is expected");
    }
    read_value();
    if (!rest().empty()) {
      refuse_token("nothing more after the value");
    }
    return builder_.finish();
  }

 private:
  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
  Location place(std::size_t offset) { return in_file(name_, positions_.at(offset)); }

  [[noreturn]] void refuse_token(std::string_view expected) {
    throw InputError(place(at_),
                     fmt::format("expected {}, but found {}", expected, describe_token(rest())));
  }

  bool take(std::string_view word) {
    const bool is_next = rest().starts_with(word);
    at_ += is_next ? word.size() : 0;
    return is_next;
  }

  std::string_view take_run(std::string_view characters) {
    const std::string_view run = rest().substr(0, rest().find_first_not_of(characters));
    at_ += run.size();
    return run;
  }

  template <typename Test>
  bool take_if(const Test& test) {
    std::size_t next = at_;
    if (rest().empty() || !test(next_code_point(text_, next))) {
      return false;
    }
    at_ = next;
    return true;
  }

  void skip_to_token() {
    while (true) {
      if (take("//")) {
        while (take_if([](char32_t c) { return !ends_line(c); })) {
        }
      } else if (rest().starts_with("/*")) {
        const std::size_t end = text_.find("*/", at_ + 2);
        if (end == std::string_view::npos) {
          throw InputError(place(at_), "the comment is never closed");
        }
        at_ = end + 2;
      } else if (!take_if(is_space)) {
        return;
      }
    }
  }

  bool take_mark(std::string_view mark) {
    const bool is_next = take(mark);
    skip_to_token();
    return is_next;
  }

  [[nodiscard]] bool at_string() const {
    return rest().starts_with('"') || rest().starts_with('\'');
  }

  // Starts at a token, and ends at the next.
  void read_value() {
    const Position position = positions_.at(at_);
    if (take_mark("{")) {
      read_container(Kind::kObject, "}", position);
    } else if (take_mark("[")) {
      read_container(Kind::kArray, "]", position);
    } else if (at_string()) {
      builder_.text(Kind::kString, read_string(), position);
    } else if (take("null")) {
      builder_.null(position);
    } else if (take("true")) {
      builder_.boolean(true, position);
    } else if (take("false")) {
      builder_.boolean(false, position);
    } else {
      builder_.text(Kind::kNumber, read_number(position), position);
    }
    skip_to_token();
  }

  void read_container(Kind kind, std::string_view closer, Position position) {
    builder_.open(kind, position);
    while (!take(closer)) {
      if (kind == Kind::kObject) {
        const Position key_position = positions_.at(at_);
        builder_.key(at_string() ? read_string() : read_name(), key_position);
        skip_to_token();
        if (!take_mark(":")) {
          refuse_token("':' after the key");
        }
      }
      read_value();
      if (!take_mark(",") && !rest().starts_with(closer)) {
        refuse_token(fmt::format("',' or '{}'", closer));
      }
    }
    builder_.close();
  }

  std::string read_name() {
    std::string name;
    while (!rest().empty()) {
      const std::size_t start = at_;
      const char32_t c = take("\\u") ? read_code(4, start) : next_code_point(text_, at_);
      if (is_space(c) || !fits_name(c, name.empty())) {
        at_ = start;
        break;
      }
      append_utf8(name, c);
    }
    if (name.empty()) {
      refuse_token("a key");
    }
    return name;
  }

  std::string read_string() {
    const std::size_t start = at_;
    const char quote = text_[at_++];
    std::string text;
    while (!rest().starts_with(quote)) {
      if (rest().empty() || rest() == "\\") {
        throw InputError(place(start), "the string is never closed");
      }
      if (text_[at_] == '\n' || text_[at_] == '\r') {
        throw InputError(place(at_), "the string is not closed on its line",
                         "add the closing quote, or write a line break as \\n");
      }
      if (text_[at_] == '\\') {
        read_escape(text);
      } else {
        text += text_[at_++];
      }
    }
    ++at_;
    return text;
  }

  void read_escape(std::string& text) {
    constexpr std::string_view kLetters = "bfnrtv";
    constexpr std::string_view kControls = "\b\f\n\r\t\v";
    const std::size_t start = at_++;
    if (take("\r\n") || take_if(ends_line)) {
      return;  // The string goes on in the next line.
    }
    if (take("x")) {
      append_utf8(text, read_code(2, start));
    } else if (take("u")) {
      append_utf8(text, with_low_surrogate(read_code(4, start)));
    } else if (const std::size_t index = kLetters.find(text_[at_]); index < kLetters.size()) {
      text += kControls[index];
      ++at_;
    } else if (const std::string_view digits = take_run(kDigits); digits.empty()) {
      text += text_[at_++];
    } else if (digits == "0") {
      text += '\0';
    } else {
      throw InputError(place(start), "JSON5 has no such escape",
                       "write a backslash itself as \\\\");
    }
  }

  char32_t read_code(std::size_t length, std::size_t escape) {
    const std::string_view digits = rest().substr(0, length);
    if (digits.size() < length || digits.find_first_not_of(kHexDigits) != std::string_view::npos) {
      throw InputError(place(escape),
                       fmt::format("{} must be followed by {} hexadecimal digits",
                                   text_.substr(escape, 2), length == 2 ? "two" : "four"));
    }
    at_ += length;
    char32_t code = 0;
    for (const char digit : digits) {
      code = (code * 16) + unicode::digit_value(digit);
    }
    return code;
  }

  char32_t with_low_surrogate(char32_t high) {
    const std::size_t start = at_;
    if (unicode::is_high_surrogate(high) && take("\\u")) {
      if (const char32_t low = read_code(4, start); unicode::is_low_surrogate(low)) {
        return 0x10000 + ((high - unicode::kFirstHighSurrogate) << 10U) +
               (low - unicode::kFirstLowSurrogate);
      }
    }
    at_ = start;
    return high;
  }

  // In JSON's grammar: `+.5` gives `0.5`, and `0xFF` gives `255`.
  std::string read_number(Position position) {
    const std::size_t start = at_;
    std::string number = !take("+") && take("-") ? "-" : "";
    if (take("Infinity") || take("NaN")) {
      refuse_non_finite(name_, position, text_.substr(start, at_ - start));
    }
    if (take("0x") || take("0X")) {
      const std::string_view digits = take_run(kHexDigits);
      if (digits.empty()) {
        refuse_number(position, "the number is malformed");
      }
      return number + decimal_of(digits, 16, in_file(name_, position));
    }
    const std::string_view whole = take_run(kDigits);
    const std::string_view fraction = take(".") ? take_run(kDigits) : "";
    if (whole.empty() && fraction.empty()) {
      at_ = start;
      refuse_token("a JSON5 value");
    }
    if (whole.size() > 1 && whole.front() == '0') {
      refuse_number(position, "a number cannot start with a needless zero");
    }
    number.append(whole.empty() ? "0" : whole).append(fraction.empty() ? "" : ".").append(fraction);
    if (take("e") || take("E")) {
      number.append("e").append(take_run("+-0123456789"));
    }
    if (number_length(number) != number.size()) {
      refuse_number(position, "the number is malformed");
    }
    if (!exponent_in_range(number)) {
      refuse_exponent(name_, position);
    }
    return number;
  }

  [[noreturn]] void refuse_number(Position position, std::string cause) const {
    throw InputError(in_file(name_, position), std::move(cause), "if it is text, put it in quotes");
  }

  std::string_view text_;
  std::string_view name_;
  std::size_t at_ = 0;
  PositionCounter positions_;
  ValueBuilder builder_;
};

}  // namespace

Document parse_json5_text(const std::string& text, const ParseRequest& request) {
  return Json5Parser(text, request).parse();
}

}  // namespace semproof
