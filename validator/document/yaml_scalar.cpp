#include "validator/document/yaml_scalar.h"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "validator/base/utf8.h"

namespace semproof {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

bool is_blank(char c) { return c == ' ' || c == '\t'; }
bool is_break(char c) { return c == '\n' || c == '\r'; }

/// Takes a line break, if one comes next.
bool take_break(std::string_view& rest) {
  const bool found = !rest.empty() && is_break(rest.front());
  if (found) {
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
  }
  return found;
}

/// Takes the white space that comes next, and counts its line breaks.
std::size_t take_white_space(std::string_view& rest) {
  std::size_t breaks = 0;
  while (!rest.empty()) {
    if (is_blank(rest.front())) {
      rest.remove_prefix(1);
    } else if (take_break(rest)) {
      ++breaks;
    } else {
      break;
    }
  }
  return breaks;
}

/// One line break becomes a space, and the first of several goes.
void append_folded(std::string& value, std::size_t breaks) {
  value.append(std::max<std::size_t>(breaks - 1, 1), breaks == 1 ? ' ' : '\n');
}

char32_t take_hex(std::string_view& rest, std::size_t digits) {
  const std::string_view hex = rest.substr(0, digits);
  std::uint32_t code = 0;
  std::from_chars(hex.data(), hex.data() + hex.size(), code, 16);
  rest.remove_prefix(hex.size());
  return code;
}

/// Takes what follows a backslash.
char32_t take_escape(std::string_view& rest) {
  constexpr std::string_view kLetters = "abtnvfreN_LP";
  constexpr std::u32string_view kMeanings = U"\a\b\t\n\v\f\r\x1B\x85\xA0\u2028\u2029";
  const char letter = rest.front();
  rest.remove_prefix(1);
  if (letter == 'u') {
    const char32_t unit = take_hex(rest, 4);
    if (unit >= 0xD800 && unit <= 0xDBFF && rest.starts_with("\\u")) {
      std::string_view after = rest.substr(2);
      if (const char32_t low = take_hex(after, 4); low >= 0xDC00 && low <= 0xDFFF) {
        rest = after;
        return 0x10000 + ((unit - 0xD800) << 10U) + (low - 0xDC00);
      }
    }
    return unit;
  }
  if (letter == 'x' || letter == 'U') {
    return take_hex(rest, letter == 'x' ? 2 : 8);
  }
  if (const std::size_t index = kLetters.find(letter); index != kNone) {
    return kMeanings[index];
  }
  return letter == '0' ? 0 : static_cast<unsigned char>(letter);
}

/// The indentation of the first line that holds more than spaces.
std::size_t detect_indent(std::string_view source) {
  const std::size_t first = source.find_first_not_of(" \r\n");
  return first == kNone ? kNone : first - (source.substr(0, first).find_last_of("\r\n") + 1);
}

}  // namespace

std::string flow_scalar_value(std::string_view source, char quote) {
  std::string value;
  value.reserve(source.size());
  for (std::string_view rest = source; !rest.empty();) {
    const char next = rest.front();
    if (is_blank(next) || is_break(next)) {
      const std::string_view before = rest;
      if (const std::size_t breaks = take_white_space(rest); breaks > 0) {
        append_folded(value, breaks);
      } else {
        value += before.substr(0, before.size() - rest.size());
      }
    } else if (next == '\\' && quote == '"' && rest.size() > 1) {
      rest.remove_prefix(1);
      if (take_break(rest)) {
        value.append(take_white_space(rest), '\n');
      } else {
        append_utf8(value, take_escape(rest));
      }
    } else {
      value += next;
      rest.remove_prefix(quote == '\'' && rest.starts_with("''") ? 2 : 1);
    }
  }
  return value;
}

std::string block_scalar_value(std::string_view header, std::string_view source,
                               std::size_t parent_indent) {
  const std::string_view options = header.substr(0, header.find_first_of(" \t\r\n"));
  const std::size_t digit = options.find_first_of("123456789");
  const std::size_t indent = digit == kNone
                                 ? detect_indent(source)
                                 : parent_indent + static_cast<std::size_t>(options[digit] - '0');
  std::string value;
  std::size_t breaks = 0;
  bool last_folds = false;
  for (std::string_view rest = source; !rest.empty(); breaks += take_break(rest) ? 1 : 0) {
    std::string_view line = rest.substr(0, std::ranges::find_if(rest, is_break) - rest.begin());
    rest.remove_prefix(line.size());
    line.remove_prefix(std::min({indent, line.find_first_not_of(' '), line.size()}));
    if (line.empty()) {
      continue;
    }
    const bool folds = options.starts_with('>') && !is_blank(line.front());
    if (folds && last_folds) {
      append_folded(value, breaks);
    } else {
      value.append(breaks, '\n');
    }
    value += line;
    last_folds = folds;
    breaks = 0;
  }
  // The end of the file ends a line too.
  const std::size_t ending = value.empty() ? 0 : 1;
  if (options.find('-') == kNone) {
    value.append(options.find('+') != kNone ? std::max(ending, breaks) : ending, '\n');
  }
  return value;
}

}  // namespace semproof
