#include "validator/regex/scanner.h"

#include <algorithm>
#include <utility>

#include "validator/base/utf8.h"
#include "validator/unicode/ascii.h"
#include "validator/unicode/properties.h"

namespace semproof::regex {
namespace {

using unicode::digit_value;
using unicode::is_digit;
using unicode::is_hex_digit;
using unicode::is_letter;

CharSet white_space() {
  return {{'\t', '\r'},     {' ', ' '},       {0xA0, 0xA0},     {0x1680, 0x1680}, {0x2000, 0x200A},
          {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};
}

bool is_octal(char32_t c) { return c >= '0' && c <= '7'; }

bool is_name_character(char32_t c, bool first) {
  if (c < unicode::kAsciiSize) {
    return is_letter(c) || c == '$' || c == '_' || (!first && is_digit(c));
  }
  const bool joiner = c == U'\u200C' || c == U'\u200D';
  return first ? unicode::is_identifier_start(c) : joiner || unicode::is_identifier_part(c);
}

}  // namespace

Scanner::Scanner(std::u32string_view source, Grammar grammar)
    : source_(source), strict_(grammar == Grammar::kUnicode) {
  count_groups();
}

// What `\1` and `\k` mean depends on groups that may come later.
void Scanner::count_groups() {
  bool in_class = false;
  for (; position_ < source_.size(); ++position_) {
    const char32_t c = peek();
    if (c == '\\') {
      ++position_;
    } else if (c == '[' || c == ']') {
      in_class = c == '[';
    } else if (c == '(' && !in_class) {
      const bool named = peek(1) == '?' && peek(2) == '<' && peek(3) != '=' && peek(3) != '!';
      has_named_group_ = has_named_group_ || named;
      group_count_ += named || peek(1) != '?' ? 1 : 0;
    }
  }
  position_ = 0;
}

void Scanner::fail(std::string_view cause, std::size_t position) {
  throw SyntaxError(std::string(cause) + " at character " + std::to_string(position + 1));
}

bool Scanner::eat(std::string_view text) {
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (peek(index) != static_cast<unsigned char>(text[index])) {
      return false;
    }
  }
  position_ += text.size();
  return true;
}

std::optional<std::uint32_t> Scanner::number() {
  if (!is_digit(peek())) {
    return std::nullopt;
  }
  std::uint64_t value = 0;
  while (is_digit(peek())) {
    value = std::min<std::uint64_t>(value * 10 + digit_value(take()), kUnlimited - 1);
  }
  return static_cast<std::uint32_t>(value);
}

std::u32string Scanner::group_name() {
  const std::size_t start = position_;
  std::u32string name;
  while (name.empty() || !eat(">")) {
    std::optional<char32_t> c;
    if (eat("\\u")) {
      c = unicode_escape(true);
    } else if (peek() != kEnd) {
      c = take();
    }
    if (!c || !is_name_character(*c, name.empty())) {
      fail("invalid group name", start);
    }
    name += *c;
  }
  return name;
}

CharSet Scanner::char_class() {
  const std::size_t start = position_ - 1;
  const bool negated = eat("^");
  std::vector<CharRange> ranges;
  const auto add = [&](const CharSet& set) {
    ranges.insert(ranges.end(), set.ranges().begin(), set.ranges().end());
    if (ranges.size() > kMaxPatternRanges) {
      throw SizeError();
    }
  };
  while (!eat("]")) {
    if (peek() == kEnd) {
      fail("unterminated character class", start);
    }
    const std::size_t range_start = position_;
    const Atom first = class_atom();
    add(first.set);
    if (peek() != '-' || peek(1) == ']' || peek(1) == kEnd) {
      continue;
    }
    take();
    const Atom last = class_atom();
    if (first.single && last.single) {
      if (*first.single > *last.single) {
        fail("range out of order", range_start);
      }
      ranges.push_back({*first.single, *last.single});
    } else if (strict_) {
      fail("a class escape as the end of a range", range_start);
    } else {
      add(last.set | CharSet::of('-'));
    }
  }
  CharSet set(std::move(ranges));
  return negated ? set.complement() : set;
}

Scanner::Atom Scanner::class_atom() {
  const char32_t c = take();
  return c == '\\' ? escape(true) : Atom{CharSet::of(c), c};
}

Scanner::Atom Scanner::escape(bool in_class) {
  if (peek() == kEnd) {
    fail("a backslash with nothing after it", position_ - 1);
  }
  if (std::optional<CharSet> set = class_escape()) {
    return {std::move(*set), std::nullopt};
  }
  const std::size_t start = position_;
  std::optional<char32_t> c = coded_character(in_class);
  if (!c) {
    position_ = start;
    c = identity_escape(in_class);
  }
  return {CharSet::of(*c), c};
}

std::optional<CharSet> Scanner::class_escape() {
  const char32_t letter = take();
  CharSet set;
  if (letter == 'd' || letter == 'D') {
    set = {{'0', '9'}};
  } else if (letter == 'w' || letter == 'W') {
    set = word_characters();
  } else if (letter == 's' || letter == 'S') {
    set = white_space();
  } else if (strict_ && (letter == 'p' || letter == 'P')) {
    set = property();
  } else {
    --position_;
    return std::nullopt;
  }
  return letter < 'a' ? set.complement() : set;
}

CharSet Scanner::property() {
  const std::size_t start = position_ - 2;
  const std::size_t close = source_.find('}', position_);
  if (!eat("{") || close == std::u32string_view::npos) {
    fail("a property escape without braces", start);
  }
  const std::string name = encode_utf8(source_.substr(position_, close - position_));
  position_ = close + 1;
  std::optional<CharSet> set = unicode::find_property(name);
  if (!set) {
    fail("unknown Unicode property " + name, start);
  }
  return std::move(*set);
}

std::optional<char32_t> Scanner::coded_character(bool in_class) {
  if (peek() == '0' && !is_digit(peek(1))) {
    take();
    return 0;
  }
  if (!strict_ && is_octal(peek())) {
    return legacy_octal();
  }
  switch (take()) {
    case 'b':
      return '\b';
    case 'f':
      return '\f';
    case 'n':
      return '\n';
    case 'r':
      return '\r';
    case 't':
      return '\t';
    case 'v':
      return '\v';
    case 'x':
      return hex(2);
    case 'u':
      return unicode_escape(strict_);
    case 'c':
      if (is_letter(peek()) || (!strict_ && in_class && (is_digit(peek()) || peek() == '_'))) {
        return take() % 32;
      }
      return std::nullopt;
    default:
      return std::nullopt;
  }
}

char32_t Scanner::legacy_octal() {
  char32_t value = 0;
  const int most_digits = peek() <= '3' ? 3 : 2;
  for (int digits = 0; digits < most_digits && is_octal(peek()); ++digits) {
    value = value * 8 + digit_value(take());
  }
  return value;
}

char32_t Scanner::identity_escape(bool in_class) {
  constexpr std::u32string_view kSyntaxCharacters = U"^$\\.*+?()[]{}|/";
  const char32_t c = peek();
  const bool allowed =
      strict_ ? kSyntaxCharacters.find(c) != std::u32string_view::npos || (in_class && c == '-')
              : c != 'k' || !reserves_k();
  if (!allowed) {
    fail("invalid escape \\" + encode_utf8({&c, 1}), position_ - 1);
  }
  // Annex B reads a `\c` that makes no control character as a backslash and a letter.
  return c == 'c' ? U'\\' : take();
}

std::optional<char32_t> Scanner::unicode_escape(bool allow_braces) {
  if (allow_braces && peek() == '{' && is_hex_digit(peek(1))) {
    take();
    char32_t value = 0;
    while (is_hex_digit(peek()) && value <= unicode::kLastCodePoint) {
      value = value * 16 + digit_value(take());
    }
    return value <= unicode::kLastCodePoint && eat("}") ? std::optional(value) : std::nullopt;
  }
  const std::optional<char32_t> unit = hex(4);
  const std::size_t after = position_;
  if (unit && unicode::is_high_surrogate(*unit) && eat("\\u")) {
    const std::optional<char32_t> low = hex(4);
    if (low && unicode::is_low_surrogate(*low)) {
      return 0x10000 + ((*unit - unicode::kFirstHighSurrogate) << 10U) +
             (*low - unicode::kFirstLowSurrogate);
    }
    position_ = after;
  }
  return unit;
}

std::optional<char32_t> Scanner::hex(std::size_t digits) {
  char32_t value = 0;
  for (; digits > 0; --digits) {
    if (!is_hex_digit(peek())) {
      return std::nullopt;
    }
    value = value * 16 + digit_value(take());
  }
  return value;
}

}  // namespace semproof::regex
