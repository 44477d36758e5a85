#include "validator/fast/key_scan.h"

#include <functional>

namespace semproof::fast {
namespace {

/// Of the four bytes before a text's middle and the four before its end. On the tape, four bytes of
/// length stand before each text, so a short one needs no branch. The high bits are the good ones.
std::uint64_t quick_hash(std::string_view text) {
  std::uint32_t middle = 0;
  std::uint32_t end = 0;
  std::memcpy(&middle, text.data() + (text.size() / 2) - sizeof middle, sizeof middle);
  std::memcpy(&end, text.data() + text.size() - sizeof end, sizeof end);
  return ((std::uint64_t{middle} << 32U) + end + text.size()) * 0x9E3779B97F4A7C15U;
}

}  // namespace

bool occurs_before(const Tape& tape, Token open, Token key) {
  const Key wanted(tape.text(key));
  for (Token other = open + 1; other != key; other = tape.next(other + 1)) {
    if (const std::string_view text = tape.text(other);
        text.size() == wanted.text.size() && Key(text) == wanted) {
      return true;
    }
  }
  return false;
}

Token KeyScan::array(Token open) {
  const Token close = tape_.close(open);
  Token item = open + 1;
  while (item != close && item != nullptr) {
    item = pass(item);
  }
  return item == nullptr ? nullptr : close + 1;
}

Token KeyScan::small_object(Token open) {
  const Token close = tape_.close(open);
  std::uint64_t seen = 0;
  for (Token key = open + 1; key != close;) {
    const std::uint64_t bits = filter_bits(quick_hash(tape_.text(key)));
    if ((seen & bits) == bits && occurs_before(tape_, open, key)) [[unlikely]] {
      return nullptr;
    }
    seen |= bits;
    key = pass(key + 1);
    if (key == nullptr) {
      return nullptr;
    }
  }
  return close + 1;
}

Token KeyScan::large_object(Token open) {
  const Token close = tape_.close(open);
  const std::size_t slots = std::bit_ceil(std::size_t{Tape::size(open)} * 3);
  table_.assign(slots, nullptr);
  for (Token key = open + 1; key != close; key = tape_.next(key + 1)) {
    const std::string_view text = tape_.text(key);
    // Long keys often differ only in the middle.
    const std::uint64_t hash =
        text.size() <= 16 ? Key(text).hash() >> 32U : std::hash<std::string_view>()(text);
    std::size_t at = hash & (slots - 1);
    for (; table_[at] != nullptr; at = (at + 1) & (slots - 1)) {
      if (tape_.text(table_[at]) == text) {
        return nullptr;
      }
    }
    table_[at] = key;
  }
  Token key = open + 1;
  while (key != close && key != nullptr) {
    key = pass(key + 1);
  }
  return key == nullptr ? nullptr : close + 1;
}

}  // namespace semproof::fast
