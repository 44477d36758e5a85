#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "validator/document/parsers.h"

// Private to this folder.

namespace semproof {

/// The input stream that RapidJSON parses. It does the lexing that RapidJSON does slowly or
/// inexactly: it notes where each token starts, passes over plain runs of a string a word at a
/// time without copying them, keeps lone surrogates, and shows only the last digit of a number,
/// since RapidJSON refuses those that overflow a double even when it is asked for their text.
class JsonScanner {
 public:
  JsonScanner(const std::string& text, const ParseRequest& request)
      : request_(request),
        begin_(text.c_str()),
        end_(begin_ + text.size()),
        cursor_(begin_),
        line_(request.first_line) {}

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON's in-place stream concept.
  using Ch = char;
  [[nodiscard]] char Peek() const { return *cursor_; }
  char Take() { return *cursor_++; }
  [[nodiscard]] std::size_t Tell() const { return static_cast<std::size_t>(cursor_ - begin_); }
  char* PutBegin() {
    decoded_.clear();
    run_ = {};
    return decoded_.data();
  }
  void Put(char byte) {
    // The terminator of a string without escapes leaves that string in the source.
    if (byte != '\0' || cursor_[-1] != '"') {
      flush_run();
      decoded_ += byte;
    }
  }
  static std::size_t PutEnd(const char* /*begin*/) { return 1; }
  // NOLINTEND(readability-identifier-naming)

  /// Moves to the next token, over white space and comments.
  void skip_to_token() {
    previous_end_ = cursor_;
    skip_white_space();
    while (*cursor_ == '/' && skip_comment()) {
      skip_white_space();
    }
    token_ = cursor_;
    position_ = position_of(token_);
    if (*cursor_ == '-' || (*cursor_ >= '0' && *cursor_ <= '9')) {
      skip_number();
    }
  }

  /// Moves to the next quote, control character or escape that RapidJSON can decode.
  void skip_plain_text() {
    do {
      const char* start = cursor_;
      skip_run();
      run_ = {start, cursor_};
    } while (*cursor_ == '\\' && take_lone_surrogate());
  }

  [[nodiscard]] Position token_position() const { return position_; }
  [[nodiscard]] std::size_t token_offset() const {
    return static_cast<std::size_t>(token_ - begin_);
  }
  [[nodiscard]] std::string_view number() const { return {token_, cursor_}; }
  /// The string that was just read.
  std::string_view string() {
    if (decoded_.empty()) {
      return run_;
    }
    flush_run();
    return decoded_;
  }
  /// Call at a closing bracket.
  void check_trailing_comma() const {
    if (previous_end_[-1] == ',' && !request_.allow_comments) {
      refuse_trailing_comma();
    }
  }

 private:
  static constexpr std::uint64_t kEachByte = 0x0101010101010101U;
  static constexpr std::ptrdiff_t kWordBytes = 8;

  static std::uint64_t load_word(const char* at) {
    std::uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    return std::endian::native == std::endian::little ? word : __builtin_bswap64(word);
  }

  [[nodiscard]] Position position_of(const char* at) const {
    return {.line = line_, .column = static_cast<std::uint32_t>(at - begin_ - line_origin_ + 1)};
  }

  void start_line(const char* at) {
    ++line_;
    line_origin_ = at - begin_;
  }

  void skip_white_space() {
    const char* at = cursor_;
    for (char byte = *at; byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t'; byte = *at) {
      ++at;
      if (byte == '\n') {
        start_line(at);
        for (int spaces = kWordBytes; spaces == kWordBytes && end_ - at >= kWordBytes;
             at += spaces) {
          spaces = std::countr_zero(load_word(at) ^ (kEachByte * ' ')) / 8;
        }
      }
    }
    cursor_ = at;
  }

  void skip_run() {
    const char* at = cursor_;
    for (; end_ - at >= kWordBytes; at += kWordBytes) {
      // The lowest high bit marks the first quote, backslash, control or non-ASCII byte.
      const std::uint64_t word = load_word(at);
      const std::uint64_t stops =
          (((word ^ (kEachByte * '"')) - kEachByte) | ((word ^ (kEachByte * '\\')) - kEachByte) |
           (word - (kEachByte * ' ')) | word) &
          (kEachByte * 0x80U);
      if (stops != 0) {
        at += std::countr_zero(stops) / 8;
        break;
      }
    }
    for (; *at != '"' && *at != '\\' && static_cast<unsigned char>(*at) >= ' '; ++at) {
      count_column(*at);
    }
    cursor_ = at;
  }

  void count_column(char byte) {
    line_origin_ += (static_cast<unsigned char>(byte) & 0xC0U) == 0x80 ? 1 : 0;
  }

  void flush_run() {
    decoded_ += run_;
    run_ = {};
  }

  void skip_number();
  bool skip_comment();
  bool take_lone_surrogate();
  [[noreturn]] void refuse_trailing_comma() const;

  ParseRequest request_;
  const char* begin_;
  const char* end_;
  const char* cursor_;
  const char* token_ = nullptr;
  const char* previous_end_ = nullptr;
  Position position_;
  std::uint32_t line_;
  /// The offset of the line's start, plus its bytes so far that only continue a character.
  std::ptrdiff_t line_origin_ = 0;
  std::string decoded_;   ///< The current string up to its last escape.
  std::string_view run_;  ///< The plain text after that.
};

}  // namespace semproof
