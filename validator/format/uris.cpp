#include <algorithm>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/format/checkers.h"
#include "validator/unicode/ascii.h"

namespace semproof::format {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
/// Unreserved marks and sub-delimiters.
constexpr std::string_view kMarks = "-._~!$&'()*+,;=";

enum class Wide : std::uint8_t { kNo, kYes, kPrivateToo };

bool is_wide(char32_t c, Wide wide) {
  const bool is_private = (c >= 0xE000 && c <= 0xF8FF) || c >= 0xF0000;
  const bool is_character = c >= 0xA0 && (c < 0xD800 || c > 0xDFFF) && (c & 0xFFFEU) != 0xFFFE &&
                            (c < 0xFDD0 || c > 0xFDEF) && (c < 0xFFF0 || c > 0xFFFF);
  return wide != Wide::kNo && is_character && (!is_private || wide == Wide::kPrivateToo);
}

/// Whether the text is letters, digits, percent escapes and the given marks.
bool is_spelt_with(std::string_view text, std::string_view marks, std::string_view more,
                   Wide wide) {
  for (std::size_t at = 0; at < text.size();) {
    const char32_t c = next_code_point(text, at);
    if (c == '%') {
      if (at + 2 > text.size() || !all_of(text.substr(at, 2), unicode::is_hex_digit<char>)) {
        return false;
      }
    } else if (c >= 0x80 ? !is_wide(c, wide)
                         : !unicode::is_alphanumeric(c) && !holds(marks, static_cast<char>(c)) &&
                               !holds(more, static_cast<char>(c))) {
      return false;
    }
  }
  return true;
}

/// Removes and returns what follows the first `mark`.
std::string_view cut_after(std::string_view& text, char mark) {
  const std::size_t at = std::min(text.find(mark), text.size());
  const std::string_view rest = text.substr(std::min(at + 1, text.size()));
  text = text.substr(0, at);
  return rest;
}

bool is_ip_literal(std::string_view text) {
  if (!consume(text, "v") && !consume(text, "V")) {
    return is_ipv6(text);
  }
  const std::string_view address = cut_after(text, '.');
  return !text.empty() && all_of(text, unicode::is_hex_digit<char>) && !address.empty() &&
         !contains(address, "%") && is_spelt_with(address, kMarks, ":", Wide::kNo);
}

bool is_authority(std::string_view text, Wide wide) {
  if (const std::size_t at = text.find('@'); at != kNone) {
    if (!is_spelt_with(text.substr(0, at), kMarks, ":", wide)) {
      return false;
    }
    text.remove_prefix(at + 1);
  }
  if (consume(text, "[")) {
    const bool closed = contains(text, "]");
    std::string_view port = cut_after(text, ']');
    return closed && is_ip_literal(text) && (port.empty() || consume(port, ":")) &&
           all_of(port, unicode::is_digit<char>);
  }
  const std::string_view port = cut_after(text, ':');
  return all_of(port, unicode::is_digit<char>) && is_spelt_with(text, kMarks, "", wide);
}

bool is_reference(std::string_view text, Wide wide, bool needs_scheme) {
  const std::string_view fragment = cut_after(text, '#');
  const std::string_view query = cut_after(text, '?');
  if (const std::size_t colon = text.find(':'); colon < text.find('/')) {
    const std::string_view scheme = text.substr(0, colon);
    if (scheme.empty() || !unicode::is_letter(scheme[0]) || contains(scheme, "%") ||
        !is_spelt_with(scheme, "+-.", "", Wide::kNo)) {
      return false;
    }
    text.remove_prefix(colon + 1);
  } else if (needs_scheme) {
    return false;
  }
  if (consume(text, "//")) {
    const std::string_view authority = text.substr(0, text.find('/'));
    if (!is_authority(authority, wide)) {
      return false;
    }
    text.remove_prefix(authority.size());
  }
  return is_spelt_with(text, kMarks, ":@/", wide) &&
         is_spelt_with(fragment, kMarks, ":@/?", wide) &&
         is_spelt_with(query, kMarks, ":@/?", wide == Wide::kNo ? wide : Wide::kPrivateToo);
}

bool is_variable(std::string_view text) {
  if (contains(text, ":")) {
    const std::string_view length = cut_after(text, ':');
    if (length.empty() || length.size() > 4 || length[0] == '0' ||
        !all_of(length, unicode::is_digit<char>)) {
      return false;
    }
  } else if (text.ends_with('*')) {
    text.remove_suffix(1);
  }
  return all_of(split(text, '.'), [](std::string_view part) {
    return !part.empty() && is_spelt_with(part, "_", "", Wide::kNo);
  });
}

}  // namespace

bool is_uri(std::string_view text) { return is_reference(text, Wide::kNo, true); }

bool is_uri_reference(std::string_view text) { return is_reference(text, Wide::kNo, false); }

bool is_iri(std::string_view text) { return is_reference(text, Wide::kYes, true); }

bool is_iri_reference(std::string_view text) { return is_reference(text, Wide::kYes, false); }

bool is_uri_template(std::string_view text) {
  while (true) {
    const bool opens = contains(text, "{");
    std::string_view expression = cut_after(text, '{');
    if (!is_spelt_with(text, kMarks, ":/?#[]@", Wide::kPrivateToo)) {
      return false;
    }
    if (!opens) {
      return true;
    }
    if (!contains(expression, "}")) {
      return false;
    }
    text = cut_after(expression, '}');
    expression.remove_prefix(expression.find_first_of("+#./;?&=,!@|") == 0 ? 1 : 0);
    if (!all_of(split(expression, ','), is_variable)) {
      return false;
    }
  }
}

}  // namespace semproof::format
