#pragma once

// A parsed document in simdjson's tape format: one 64-bit word for each token, with the token's
// first character in the top byte. A bracket's word holds the index after its partner and the
// number of children, a string's word holds an offset, and a number has a second word.

#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string_view>

namespace semproof::fast {

using Token = const std::uint64_t*;

struct Tape {
  const std::uint64_t* words = nullptr;
  const char* strings = nullptr;
  std::string_view source;
  mutable std::optional<bool> short_numbers{};
  bool keys_checked = false;  ///< Whether it is known that no object repeats a key.

  /// Whether each double of the document gives back the decimal that was written.
  [[nodiscard]] bool has_only_short_numbers() const;
  [[nodiscard]] Token root() const { return words + 1; }
  static char tag(Token token) { return static_cast<char>(*token >> 56U); }
  /// The closing bracket of an array or object.
  [[nodiscard]] Token close(Token open) const { return words + (*open & 0xFFFFFFFFU) - 1; }

  [[nodiscard]] Token next(Token token) const {
    const char first = tag(token);
    if (first == '"') {
      return token + 1;
    }
    if ((first | 0x20) == '{') {
      return close(token) + 1;
    }
    return token + (first == 'l' || first == 'd' || first == 'u' ? 2 : 1);
  }

  /// The count stops here, which `Parser` does not let a document reach.
  static constexpr std::uint32_t kMaxSize = 0xFFFFFFU;
  static std::uint32_t size(Token open) { return (*open >> 32U) & kMaxSize; }

  /// At least eight more bytes can be read after it.
  [[nodiscard]] std::string_view text(Token token) const {
    const char* at = strings + (*token & 0xFFFFFFFFFFFFFFU);
    std::uint32_t length = 0;
    std::memcpy(&length, at, sizeof length);
    return {at + sizeof length, length};
  }

  /// The value of an object's member, or null.
  [[nodiscard]] Token find_member(Token open, std::string_view name) const {
    const Token end = close(open);
    for (Token key = open + 1; key != end; key = next(key + 1)) {
      // The first letter spares most calls of `memcmp`.
      if (const std::string_view found = text(key);
          found.size() == name.size() && (name.empty() || found[0] == name[0]) && found == name) {
        return key + 1;
      }
    }
    return nullptr;
  }

  static std::int64_t integer(Token token) { return static_cast<std::int64_t>(token[1]); }
  static double real(Token token) { return std::bit_cast<double>(token[1]); }
};

/// The first and last eight bytes of a text that is followed by readable ones.
struct Key {
  std::uint64_t head = 0;
  std::uint64_t tail = 0;
  std::string_view text;

  Key() = default;
  explicit Key(std::string_view padded) : text(padded) {
    std::memcpy(&head, text.data(), sizeof head);
    if (text.size() >= sizeof head) {
      std::memcpy(&tail, text.data() + text.size() - sizeof tail, sizeof tail);
    } else if constexpr (std::endian::native == std::endian::little) {
      head &= (std::uint64_t{1} << (8 * text.size())) - 1;
    } else {
      head &= ~(~std::uint64_t{0} >> (8 * text.size()));
    }
  }

  /// Its high bits are the good ones.
  [[nodiscard]] std::uint64_t hash() const {
    return (head + std::rotl(tail, 29) + text.size()) * 0x9E3779B97F4A7C15U;
  }

  friend bool operator==(const Key& left, const Key& right) {
    return left.head == right.head && left.tail == right.tail &&
           left.text.size() == right.text.size() && left.has_middle_of(right);
  }

 private:
  /// Calls no function, which would cost every lookup its registers.
  [[nodiscard]] bool has_middle_of(const Key& other) const {
    for (std::size_t at = 8; at + 8 < text.size(); at += 8) {
      std::uint64_t own = 0;
      std::uint64_t others = 0;
      std::memcpy(&own, text.data() + at, sizeof own);
      std::memcpy(&others, other.text.data() + at, sizeof others);
      if (own != others) {
        return false;
      }
    }
    return true;
  }
};

/// Reads JSON at the speed of the machine's vector instructions.
class Parser {
 public:
  /// This many bytes after the text must be readable.
  static constexpr std::size_t kPadding = 64;

  Parser();
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser();

  /// Null for whatever is the exact reader's business: malformed text, a number that a machine word
  /// cannot hold, a repeated key, or a very large document. The tape lasts until the next call.
  const Tape* parse(std::string_view text);
  /// Leaves the look for repeated keys to `Screen`, which saves a walk over a document that is
  /// judged only once.
  const Tape* parse_unchecked(std::string_view text);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace semproof::fast
