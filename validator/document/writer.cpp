#include "validator/document/writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "validator/base/utf8.h"

namespace semproof {
namespace {

constexpr std::string_view kEllipsis = "…";

// Besides what JSON demands: characters that a terminal acts on, that YAML forbids or that break a
// line, and surrogates, which UTF-8 cannot carry.
bool needs_escape(char32_t code_point) {
  return code_point < 0x20 || (code_point >= 0x7F && code_point <= 0x9F) || code_point == 0x2028 ||
         code_point == 0x2029 || (code_point >= 0xD800 && code_point <= 0xDFFF) ||
         code_point == 0xFEFF || code_point == 0xFFFE || code_point == 0xFFFF;
}

void append_special(std::string& out, char32_t code_point) {
  constexpr std::u32string_view kNamed = U"\"\\\b\f\n\r\t";
  constexpr std::string_view kNames = "\"\\bfnrt";
  if (const std::size_t index = kNamed.find(code_point); index != std::u32string_view::npos) {
    out += '\\';
    out += kNames[index];
  } else if (needs_escape(code_point)) {
    out += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code_point));
  } else {
    append_utf8(out, code_point);
  }
}

void append_quoted(std::string& out, std::string_view text) {
  out += '"';
  std::size_t plain = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    const auto byte = static_cast<unsigned char>(text[offset]);
    if (byte >= 0x20 && byte < 0x7F && byte != '"' && byte != '\\') {
      ++offset;
      continue;
    }
    out += text.substr(plain, offset - plain);
    append_special(out, next_code_point(text, offset));
    plain = offset;
  }
  out += text.substr(plain);
  out += '"';
}

void append_scalar(std::string& out, const Value& value) {
  if (value.is_string()) {
    append_quoted(out, value.as_string());
  } else if (value.is_number()) {
    out += value.number_text();
  } else if (value.is_boolean()) {
    out += value.as_boolean() ? "true" : "false";
  } else {
    out += "null";
  }
}

std::size_t child_count(const Value& value) {
  return value.items().size() + value.members().size();
}

const Value& child_at(const Value& value, std::size_t index) {
  return value.is_array() ? value.items()[index] : value.members()[index].value;
}

void append_json(std::string& out, const Value& value, bool pretty, std::size_t depth) {
  if (!value.is_array() && !value.is_object()) {
    append_scalar(out, value);
    return;
  }
  const auto break_line = [&](std::size_t indent) {
    if (pretty) {
      out += '\n';
      out.append(2 * indent, ' ');
    }
  };
  out += value.is_array() ? '[' : '{';
  const std::size_t count = child_count(value);
  for (std::size_t index = 0; index < count; ++index) {
    break_line(depth + 1);
    if (value.is_object()) {
      append_quoted(out, value.members()[index].key);
      out += pretty ? ": " : ":";
    }
    append_json(out, child_at(value, index), pretty, depth + 1);
    if (index + 1 < count) {
      out += ',';
    } else {
      break_line(depth);
    }
  }
  out += value.is_array() ? ']' : '}';
}

// Writes compact JSON until the width is spent, and then only closes what is open.
class Abbreviator {
 public:
  explicit Abbreviator(std::size_t width) : width_(width) {}

  std::string write(const Value& value) {
    append(value);
    return std::move(out_);
  }

 private:
  [[nodiscard]] std::size_t room() const {
    return width_ - std::min(width_, count_code_points(out_));
  }

  // A short text is never cut, since the mark would save nothing.
  [[nodiscard]] std::string shorten(std::string_view text) const {
    constexpr std::size_t kShortText = 12;
    const std::string_view kept = utf8_prefix(text, std::max(room(), kShortText));
    return std::string(kept).append(kept.size() < text.size() ? kEllipsis : "");
  }

  void append(const Value& value) {
    if (value.is_string()) {
      append_quoted(out_, shorten(value.as_string()));
    } else if (value.is_number()) {
      append_number(value.number_text());
    } else if (value.is_array() || value.is_object()) {
      append_children(value);
    } else {
      append_scalar(out_, value);
    }
  }

  void append_number(std::string_view text) {
    const std::size_t exponent = std::min(text.find_first_of("eE"), text.size());
    out_ += shorten(text.substr(0, exponent));
    out_ += shorten(text.substr(exponent));
  }

  void append_children(const Value& value) {
    out_ += value.is_array() ? '[' : '{';
    for (std::size_t index = 0; index < child_count(value); ++index) {
      out_ += index == 0 ? "" : ",";
      if (room() == 0) {
        out_ += kEllipsis;
        break;
      }
      if (value.is_object()) {
        append_quoted(out_, shorten(value.members()[index].key));
        out_ += ':';
      }
      append(child_at(value, index));
    }
    out_ += value.is_array() ? ']' : '}';
  }

  std::size_t width_;
  std::string out_;
};

}  // namespace

std::string to_json(const Value& value) {
  std::string out;
  append_json(out, value, false, 0);
  return out;
}

std::string to_pretty_json(const Value& value) {
  std::string out;
  append_json(out, value, true, 0);
  return out;
}

std::string abbreviate(const Value& value, std::size_t width) {
  return Abbreviator(width).write(value);
}

std::string quote(std::string_view text) {
  std::string out;
  append_quoted(out, text);
  return out;
}

}  // namespace semproof
