#include "validator/base/utf8.h"

#include <array>
#include <cstdint>
#include <cstring>

namespace semproof {
namespace {

struct Decoded {
  char32_t code_point = kReplacementCharacter;
  std::size_t length = 1;
  bool well_formed = false;  ///< True for a surrogate too.
};

Decoded decode_at(std::string_view text, std::size_t offset) {
  const auto lead = static_cast<unsigned char>(text[offset]);
  if (lead < 0x80) {
    return {.code_point = lead, .length = 1, .well_formed = true};
  }
  const std::size_t length = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  if (lead < 0xC2 || lead > 0xF4 || length > text.size() - offset) {
    return {};
  }
  char32_t code_point = lead & (0x7FU >> length);
  for (std::size_t index = 1; index < length; ++index) {
    const auto byte = static_cast<unsigned char>(text[offset + index]);
    if ((byte & 0xC0U) != 0x80) {
      return {};
    }
    code_point = (code_point << 6U) | (byte & 0x3FU);
  }
  const bool overlong =
      (length == 3 && code_point < 0x800) || (length == 4 && code_point < 0x10000);
  if (overlong || code_point > 0x10FFFF) {
    return {};
  }
  return {.code_point = code_point, .length = length, .well_formed = true};
}

std::size_t skip_ascii(std::string_view text, std::size_t offset) {
  constexpr std::uint64_t kHighBits = 0x8080808080808080U;
  for (std::array<std::uint64_t, 4> block{}; text.size() - offset >= sizeof block;
       offset += sizeof block) {
    std::memcpy(block.data(), text.data() + offset, sizeof block);
    if (((block[0] | block[1] | block[2] | block[3]) & kHighBits) != 0) {
      break;
    }
  }
  while (offset < text.size() && static_cast<unsigned char>(text[offset]) < 0x80) {
    ++offset;
  }
  return offset;
}

}  // namespace

std::optional<std::size_t> find_invalid_utf8(std::string_view text) {
  for (std::size_t offset = skip_ascii(text, 0); offset < text.size();) {
    const Decoded decoded = decode_at(text, offset);
    if (!decoded.well_formed || (decoded.code_point >= 0xD800 && decoded.code_point <= 0xDFFF)) {
      return offset;
    }
    offset = skip_ascii(text, offset + decoded.length);
  }
  return std::nullopt;
}

bool is_ascii(std::string_view text) { return skip_ascii(text, 0) == text.size(); }

std::size_t count_code_points(std::string_view text) {
  std::size_t count = skip_ascii(text, 0);
  for (std::size_t offset = count; offset < text.size(); ++count) {
    offset += decode_at(text, offset).length;
  }
  return count;
}

char32_t next_code_point(std::string_view text, std::size_t& offset) {
  const Decoded decoded = decode_at(text, offset);
  offset += decoded.length;
  return decoded.code_point;
}

void append_utf8(std::string& text, char32_t code_point) {
  if (code_point < 0x80) {
    text += static_cast<char>(code_point);
    return;
  }
  unsigned followers = 1U + (code_point >= 0x800 ? 1U : 0U) + (code_point >= 0x10000 ? 1U : 0U);
  text += static_cast<char>((0xFF80U >> followers) | (code_point >> (6 * followers)));
  while (followers-- > 0) {
    text += static_cast<char>(0x80U | ((code_point >> (6 * followers)) & 0x3FU));
  }
}

std::u32string decode_utf8(std::string_view text) {
  std::u32string code_points;
  for (std::size_t offset = 0; offset < text.size();) {
    code_points += next_code_point(text, offset);
  }
  return code_points;
}

std::string encode_utf8(std::u32string_view code_points) {
  std::string text;
  for (const char32_t code_point : code_points) {
    append_utf8(text, code_point);
  }
  return text;
}

std::string_view utf8_prefix(std::string_view text, std::size_t count) {
  std::size_t offset = 0;
  for (; count > 0 && offset < text.size(); --count) {
    offset += decode_at(text, offset).length;
  }
  return text.substr(0, offset);
}

std::string to_lower_ascii(std::string_view text) {
  std::string lower(text);
  for (char& byte : lower) {
    if (byte >= 'A' && byte <= 'Z') {
      byte = static_cast<char>(byte - 'A' + 'a');
    }
  }
  return lower;
}

}  // namespace semproof
