#include "validator/fast/tape.h"

#include <simdjson.h>

#include <algorithm>
#include <array>
#include <vector>

#include "validator/document/reader.h"

namespace semproof::fast {
namespace {

/// Too short for any count to reach the tape's limit.
constexpr std::size_t kMaxBytes = std::size_t{32} << 20U;
/// Up to this many keys, a filter of 256 bits rarely calls for a closer look.
constexpr std::uint32_t kSmallObject = 24;

static_assert(Parser::kPadding >= simdjson::SIMDJSON_PADDING);

/// Up to 15 digits with an exponent of up to two survive the trip through a double. Digits inside
/// strings count too, which errs on the safe side.
bool scan_numbers(std::string_view text) {
  std::size_t run = 0;
  std::size_t limit = 15;
  for (const char c : text) {
    if (c >= '0' && c <= '9') {
      if (++run > limit) {
        return false;
      }
    } else if ((c | 0x20) == 'e' && run > 0) {
      run = 0;
      limit = 2;
    } else if (c != '.' && (limit != 2 || (c != '-' && c != '+'))) {
      run = 0;
      limit = 15;
    }
  }
  return true;
}

/// Of the four bytes before a text's middle and the four before its end. On the tape, four bytes of
/// length stand before each text, so a short one needs no branch. The high bits are the good ones.
std::uint64_t quick_hash(std::string_view text) {
  std::uint32_t middle = 0;
  std::uint32_t end = 0;
  std::memcpy(&middle, text.data() + (text.size() / 2) - sizeof middle, sizeof middle);
  std::memcpy(&end, text.data() + text.size() - sizeof end, sizeof end);
  return ((std::uint64_t{middle} << 32U) + end + text.size()) * 0x9E3779B97F4A7C15U;
}

[[gnu::noinline]] bool occurs_before(const Tape& tape, Token open, Token key) {
  for (Token other = open + 1; other != key; other = tape.next(other + 1)) {
    if (tape.text(other) == tape.text(key)) {
      return true;
    }
  }
  return false;
}

/// Looks for a repeated key in a value. Returns the token after it, or null if there is one.
class KeyScan {
 public:
  explicit KeyScan(const Tape& tape) : tape_(tape) {}

  /// Most values are scalars, which are passed without a call.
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

 private:
  [[gnu::noinline]] Token array(Token open) {
    const Token close = tape_.close(open);
    Token item = open + 1;
    while (item != close && item != nullptr) {
      item = pass(item);
    }
    return item == nullptr ? nullptr : close + 1;
  }

  [[gnu::noinline]] Token small_object(Token open) {
    const Token close = tape_.close(open);
    const Tape tape = tape_;
    std::array<std::uint64_t, 4> seen{};
    for (Token key = open + 1; key != close;) {
      const std::uint64_t hash = quick_hash(tape.text(key));
      std::uint64_t& word = seen[hash >> 62U];
      const std::uint64_t bits =
          (std::uint64_t{1} << ((hash >> 56U) & 63U)) | (std::uint64_t{1} << ((hash >> 50U) & 63U));
      if ((word & bits) == bits && occurs_before(tape_, open, key)) [[unlikely]] {
        return nullptr;
      }
      word |= bits;
      key = pass(key + 1);
      if (key == nullptr) {
        return nullptr;
      }
    }
    return close + 1;
  }

  [[gnu::noinline]] Token large_object(Token open) {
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

  const Tape& tape_;
  std::vector<Token> table_;
};

}  // namespace

bool Tape::has_only_short_numbers() const {
  if (!short_numbers) {
    short_numbers = scan_numbers(source);
  }
  return *short_numbers;
}

struct Parser::State {
  simdjson::dom::parser parser;
  Tape tape;
  KeyScan scan{tape};
  bool ready = parser.allocate(1U << 12U, kMaxNesting) == simdjson::SUCCESS;
};

Parser::Parser() : state_(std::make_unique<State>()) {}
Parser::~Parser() = default;

const Tape* Parser::parse(std::string_view text) {
  State& state = *state_;
  if (!state.ready || text.size() >= kMaxBytes || text.starts_with('\xEF') ||
      state.parser.parse(text.data(), text.size(), false).error() != simdjson::SUCCESS) {
    return nullptr;
  }
  state.tape = {state.parser.doc.tape.get(),
                reinterpret_cast<const char*>(state.parser.doc.string_buf.get()), text};
  return state.scan.pass(state.tape.root()) == nullptr ? nullptr : &state.tape;
}

}  // namespace semproof::fast
