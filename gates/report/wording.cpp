#include "gates/report/wording.h"

#include <fmt/core.h>

#include <algorithm>

#include "validator/base/utf8.h"

namespace semproof {
namespace {

bool is_between(char32_t code, char32_t first, char32_t last) {
  return code >= first && code <= last;
}

bool is_unprintable(char32_t code) {
  const bool control = code < 0x20 || is_between(code, 0x7F, 0x9F);
  const bool reorders = is_between(code, 0x2028, 0x202E) || is_between(code, 0x2066, 0x2069);
  return control || reorders || is_between(code, 0xD800, 0xDFFF) ||
         is_between(code, 0xFFFE, 0xFFFF);
}

}  // namespace

std::string_view headline(Verdict verdict) {
  if (verdict == Verdict::kNotMeasured) {
    return "NOT MEASURED";
  }
  return verdict == Verdict::kPass ? "PASS" : "FAIL";
}

std::string describe(const Change& change, Bound bound) {
  std::string traits;
  const auto add = [&traits](std::optional<bool> holds, const char* proven, const char* undecided) {
    if (holds != false) {
      traits += traits.empty() ? "" : ", ";
      traits += holds.has_value() ? proven : undecided;
    }
  };
  add(change.breaking, "breaking", "may break");
  add(change.narrows, "narrows", "may narrow");
  add(change.widens, "widens", "may widen");
  const bool is_exact = change.breaking.has_value() && bound == Bound::kExact;
  const std::string level =
      fmt::format("level {}{}", to_string(change.level), is_exact ? "" : " or more");
  return traits.empty() ? level : fmt::format("{} ({})", level, traits);
}

std::string printable(std::string_view text) {
  std::string line;
  line.reserve(text.size());
  const std::size_t first_word = text.find_first_not_of(' ');
  for (std::size_t offset = 0; offset < text.size();) {
    const std::string_view rest = text.substr(offset);
    const bool opens_command = (offset == first_word && rest.starts_with("::")) ||
                               rest.starts_with("##[") || rest.starts_with("##vso[");
    const char32_t code = next_code_point(text, offset);
    if (code == '\n') {
      line += "\\n";
    } else if (code == '\t') {
      line += ' ';
    } else if (opens_command || is_unprintable(code)) {
      line += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
    } else {
      append_utf8(line, code);
    }
  }
  return line;
}

}  // namespace semproof
