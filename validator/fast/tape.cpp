#include "validator/fast/tape.h"

#include <simdjson.h>

#include "validator/document/reader.h"
#include "validator/fast/key_scan.h"

namespace semproof::fast {
namespace {

/// Too short for any count to reach the tape's limit.
constexpr std::size_t kMaxBytes = std::size_t{32} << 20U;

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
  if (parse_unchecked(text) == nullptr || !state_->scan.has_distinct_keys(state_->tape.root())) {
    return nullptr;
  }
  state_->tape.keys_checked = true;
  return &state_->tape;
}

const Tape* Parser::parse_unchecked(std::string_view text) {
  State& state = *state_;
  if (!state.ready || text.size() >= kMaxBytes || text.starts_with('\xEF') ||
      state.parser.parse(text.data(), text.size(), false).error() != simdjson::SUCCESS) {
    return nullptr;
  }
  state.tape = {state.parser.doc.tape.get(),
                reinterpret_cast<const char*>(state.parser.doc.string_buf.get()), text};
  return &state.tape;
}

}  // namespace semproof::fast
