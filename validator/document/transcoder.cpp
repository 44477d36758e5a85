#include "validator/document/transcoder.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "validator/base/error.h"
#include "validator/base/text_position.h"
#include "validator/base/utf8.h"

namespace semproof {
namespace {

constexpr char kMalformed = '\xFF';
constexpr std::size_t kSampleUnits = 64;

char32_t read_unit(std::string_view unit, bool big_endian) {
  char32_t value = 0;
  for (std::size_t index = 0; index < unit.size(); ++index) {
    const char byte = unit[big_endian ? index : unit.size() - 1 - index];
    value = (value << 8U) | static_cast<unsigned char>(byte);
  }
  return value;
}

// Without a mark, most of the first characters must be ASCII and none NUL. UTF-8 with a stray NUL
// does not pass for that.
bool reads_as(std::string_view start, std::size_t unit_bytes, bool big_endian) {
  const std::size_t units = std::min(start.size() / unit_bytes, kSampleUnits);
  std::size_t ascii = 0;
  for (std::size_t index = 0; index < units; ++index) {
    const char32_t unit = read_unit(start.substr(index * unit_bytes, unit_bytes), big_endian);
    if (index == 0 && unit == 0xFEFF) {
      return true;
    }
    if (unit == 0) {
      return false;
    }
    ascii += unit < 0x80 ? 1 : 0;
  }
  return units > 1 && ascii * 2 > units;
}

}  // namespace

Transcoder::Transcoder(std::string_view start) {
  // A mark or an ASCII character in a wide unit holds one of these bytes, and UTF-8 text neither.
  const std::string_view sample = start.substr(0, 4 * kSampleUnits);
  if (sample.find('\0') == std::string_view::npos &&
      sample.find('\xFE') == std::string_view::npos) {
    return;
  }
  for (const std::size_t unit_bytes : {4U, 2U}) {
    for (const bool big_endian : {false, true}) {
      if (reads_as(start, unit_bytes, big_endian)) {
        unit_bytes_ = unit_bytes;
        big_endian_ = big_endian;
        return;
      }
    }
  }
}

void Transcoder::append(std::string_view bytes, std::string& text) {
  for (const char byte : bytes) {
    partial_unit_ += byte;
    if (partial_unit_.size() == unit_bytes_) {
      append_unit(read_unit(partial_unit_, big_endian_), text);
      partial_unit_.clear();
    }
  }
}

void Transcoder::append_unit(char32_t unit, std::string& text) {
  if (const char32_t high = std::exchange(high_surrogate_, 0); high != 0) {
    if (unit >= 0xDC00 && unit <= 0xDFFF) {
      append_utf8(text, 0x10000 + ((high - 0xD800) << 10U) + (unit - 0xDC00));
      return;
    }
    text += kMalformed;
  }
  if (unit >= 0xD800 && unit <= 0xDBFF) {
    high_surrogate_ = unit;
  } else if (unit > 0x10FFFF) {
    text += kMalformed;
  } else {
    append_utf8(text, unit);
  }
}

void Transcoder::finish(std::string& text) {
  if (high_surrogate_ != 0 || !partial_unit_.empty()) {
    text += kMalformed;
  }
  high_surrogate_ = 0;
  partial_unit_.clear();
}

void check_text(std::string_view text, std::string_view name, std::uint32_t first_line) {
  const std::size_t nul = text.find('\0');
  if (const auto offset = find_invalid_utf8(text.substr(0, nul))) {
    throw InputError(in_file(name, PositionCounter(text, first_line).at(*offset)),
                     fmt::format("the text is not valid UTF-8 (byte 0x{:02X})",
                                 static_cast<unsigned char>(text[*offset])),
                     "save the file as UTF-8");
  }
  if (nul != std::string_view::npos) {
    throw InputError(in_file(name, PositionCounter(text, first_line).at(nul)),
                     "the text holds a NUL byte",
                     "check that this is a text file; in a string, write a NUL as \\u0000");
  }
}

}  // namespace semproof
