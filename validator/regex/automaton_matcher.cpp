#include <array>
#include <utility>

#include "validator/base/utf8.h"
#include "validator/regex/automaton_cache.h"
#include "validator/regex/matcher.h"

namespace semproof::regex {
namespace {

/// Cells of a flat table, two bytes each, so that it stays in the processor's cache.
constexpr std::size_t kMaxTableCells = 16'384;
constexpr std::size_t kMaxTableWork = 200'000;

bool walk(Automaton& automaton, std::string_view text) {
  State state = automaton.start(false);
  for (std::size_t offset = 0; offset < text.size() && state > kAccepting;) {
    state = automaton.next(state, automaton.alphabet().symbol_of(next_code_point(text, offset)));
  }
  return automaton.accepts(state);
}

class AutomatonMatcher final : public Matcher {
 public:
  explicit AutomatonMatcher(Pattern pattern) : pattern_(std::move(pattern)) {}

  [[nodiscard]] Match matches(std::string_view text) const override {
    bool matched = false;
    if (with_automata([&] { matched = walk(cached_automaton(pattern_, false), text); })) {
      return to_match(matched);
    }
    const auto backtracking = make_backtracking_matcher(pattern_.syntax().tree);
    return backtracking ? backtracking->matches(text) : Match::kExhausted;
  }

 private:
  Pattern pattern_;
};

/// A state is the offset of its row. A row has a cell per symbol, one for the end of the text, and
/// one for the bytes that are not ASCII. The values below kFirstRow stop the walk.
class TableMatcher final : public Matcher {
 public:
  explicit TableMatcher(Automaton& automaton)
      : alphabet_(automaton.alphabet()), width_(alphabet_.size() + 2), cells_(kFirstRow) {
    for (char32_t byte = 0; byte < columns_.size(); ++byte) {
      columns_[byte] =
          static_cast<Cell>(byte < unicode::kAsciiSize ? alphabet_.symbol_of(byte) : width_ - 1);
    }
    start_ = cell_of(automaton.start(false));
    for (State state = kAccepting + 1;
         state < automaton.state_count() && cell_of(state) != kUnknown; ++state) {
      for (Symbol symbol = 0; symbol <= alphabet_.size(); ++symbol) {
        cells_.push_back(cell_of(automaton.next(state, symbol)));
      }
      cells_.push_back(kWide);
    }
  }

  [[nodiscard]] Match matches(std::string_view text) const override {
    std::size_t row = start_;
    std::size_t offset = 0;
    while (row >= kFirstRow) {
      if (offset == text.size()) {
        return static_cast<Match>(cells_[row + width_ - 2]);
      }
      const std::size_t column = columns_[static_cast<unsigned char>(text[offset])];
      if (cells_[row + column] == kWide) [[unlikely]] {
        std::size_t after = offset;
        row = cells_[row + alphabet_.symbol_of(next_code_point(text, after))];
        offset = after;
      } else {
        row = cells_[row + column];
        ++offset;
      }
    }
    return static_cast<Match>(row);
  }

 private:
  using Cell = std::uint16_t;
  static constexpr auto kUnknown = static_cast<Cell>(Match::kExhausted);
  static constexpr Cell kWide = kUnknown + 1;
  static constexpr Cell kFirstRow = kWide + 1;

  [[nodiscard]] Cell cell_of(State state) const {
    if (state <= kAccepting) {
      return static_cast<Cell>(to_match(state == kAccepting));
    }
    const std::size_t row = kFirstRow + (state - kAccepting - 1) * width_;
    return row + width_ <= kMaxTableCells ? static_cast<Cell>(row) : kUnknown;
  }

  Alphabet alphabet_;
  std::size_t width_;
  std::vector<Cell> cells_;
  std::array<Cell, 256> columns_{};
  Cell start_ = kUnknown;
};

}  // namespace

std::unique_ptr<Matcher> make_automaton_matcher(const Pattern& pattern) {
  if (pattern.syntax().tree.has(NodeKind::kBackReference)) {
    return nullptr;
  }
  return std::make_unique<AutomatonMatcher>(pattern);
}

std::unique_ptr<Matcher> make_table_matcher(const Tree& tree) {
  if (tree.has(NodeKind::kBackReference)) {
    return nullptr;
  }
  try {
    Automaton automaton(tree, kMaxTableWork);
    return std::make_unique<TableMatcher>(automaton);
  } catch (const Overflow&) {
    return nullptr;
  }
}

}  // namespace semproof::regex
