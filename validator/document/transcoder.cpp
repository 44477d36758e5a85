// RapidJSON tells the encoding, by a byte order mark or by the zeros in the first four bytes, and
// decodes it.

#include "validator/document/transcoder.h"

#include <fmt/core.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

#include <memory>
#include <utility>

#include "validator/base/error.h"
#include "validator/base/text_position.h"
#include "validator/base/utf8.h"

namespace semproof {
namespace {

constexpr char kMalformed = '\xFF';
constexpr std::size_t kTellingBytes = 4;

// A `ByteStream` as RapidJSON reads one. It gives zeros past the end, and counts them.
class RapidBytes {
 public:
  explicit RapidBytes(ByteStream input)
      : input_(std::move(input)), start_(input_.peek(kTellingBytes).substr(0, kTellingBytes)) {
    // An empty UTF-16 file is only its two-byte mark.
    start_.resize(kTellingBytes, ' ');
  }

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON's stream concept.
  using Ch = char;
  [[nodiscard]] const char* Peek4() const { return start_.data(); }
  char Take() {
    char byte = '\0';
    if (const std::string_view next = input_.peek(); next.empty()) {
      ++past_end_;
    } else {
      byte = next.front();
      input_.skip(1);
    }
    return byte;
  }
  // NOLINTEND(readability-identifier-naming)

  [[nodiscard]] std::size_t past_end() const { return past_end_; }

 private:
  ByteStream input_;
  std::string start_;
  std::size_t past_end_ = 0;
};

class Transcoder {
 public:
  explicit Transcoder(ByteStream input) : bytes_(std::move(input)), units_(bytes_) {}

  std::size_t read(char* into, std::size_t room) {
    // RapidJSON reads one unit ahead, so the first byte past the end comes with the last character.
    while (text_.size() < room && bytes_.past_end() == 0) {
      unsigned code_point = 0;
      if (rapidjson::AutoUTF<unsigned>::Decode(units_, &code_point)) {
        append_utf8(text_, code_point);
      } else {
        text_ += kMalformed;
      }
    }
    if (bytes_.past_end() % unit_bytes() != 0 && !std::exchange(reported_half_unit_, true)) {
      text_ += kMalformed;
    }
    const std::size_t count = text_.copy(into, room);
    text_.erase(0, count);
    return count;
  }

 private:
  [[nodiscard]] std::size_t unit_bytes() const {
    const rapidjson::UTFType type = units_.GetType();
    return type == rapidjson::kUTF16LE || type == rapidjson::kUTF16BE ? 2 : 4;
  }

  RapidBytes bytes_;
  rapidjson::AutoUTFInputStream<unsigned, RapidBytes> units_;
  std::string text_;  ///< Decoded, and not yet handed out.
  bool reported_half_unit_ = false;
};

}  // namespace

bool is_wide_text(std::string_view start) {
  std::string first(start.substr(0, kTellingBytes));
  first.resize(kTellingBytes, ' ');
  rapidjson::MemoryStream bytes(first.data(), first.size());
  return rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream>(bytes).GetType() !=
         rapidjson::kUTF8;
}

ByteStream as_utf8(ByteStream stream) {
  if (!is_wide_text(stream.peek(kTellingBytes))) {
    return stream;
  }
  const auto transcoder = std::make_shared<Transcoder>(std::move(stream));
  return ByteStream(
      [transcoder](char* into, std::size_t room) { return transcoder->read(into, room); });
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
