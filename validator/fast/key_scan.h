#pragma once

// Finding a key that an object repeats. Private to this folder.

#include <cstdint>
#include <vector>

#include "validator/fast/tape.h"

namespace semproof::fast {

/// Up to this many keys, a filter of a few bits a key rarely calls for a closer look.
inline constexpr std::uint32_t kSmallObject = 24;

/// Two of 64 bits, chosen by the high bits of a key's hash.
constexpr std::uint64_t filter_bits(std::uint64_t hash) {
  return (std::uint64_t{1} << (hash >> 58U)) | (std::uint64_t{1} << ((hash >> 52U) & 63U));
}

/// Whether the object at `open` has the same key before `key`.
bool occurs_before(const Tape& tape, Token open, Token key);

class KeyScan {
 public:
  /// Follows `tape` as it changes.
  explicit KeyScan(const Tape& tape) : tape_(tape) {}

  /// Whether no object in the value, at any depth, repeats a key.
  bool has_distinct_keys(Token token) { return pass(token) != nullptr; }

 private:
  /// Each returns the token after the value, or null if a key is repeated. Most values are scalars,
  /// which are passed without a call.
  [[gnu::always_inline]] Token pass(Token token) {
    const char tag = Tape::tag(token);
    if (tag == '"') {
      return token + 1;
    }
    if (tag == '{') {
      return Tape::size(token) <= kSmallObject ? small_object(token) : large_object(token);
    }
    return tag == '[' ? array(token) : tape_.next(token);
  }
  Token array(Token open);
  Token small_object(Token open);
  Token large_object(Token open);

  const Tape& tape_;
  std::vector<Token> table_;
};

}  // namespace semproof::fast
