#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "validator/regex/syntax.h"

namespace semproof::regex {

using Symbol = std::uint32_t;

/// All code points, grouped into the fewest symbols such that none of some given sets tells two
/// code points of one symbol apart.
class Alphabet {
 public:
  explicit Alphabet(std::vector<const CharSet*> sets);

  [[nodiscard]] Symbol size() const { return static_cast<Symbol>(members_.size()); }
  [[nodiscard]] const CharSet& members(Symbol symbol) const { return members_[symbol]; }
  [[nodiscard]] char32_t example(Symbol symbol) const { return members_[symbol].ranges()[0].first; }

  [[nodiscard]] Symbol symbol_of(char32_t code_point) const {
    return code_point < unicode::kAsciiSize ? ascii_[code_point] : symbols_[interval(code_point)];
  }

 private:
  [[nodiscard]] std::size_t interval(char32_t code_point) const;
  void split_by(const CharSet& set, Symbol& symbol_count);

  /// Where each interval starts, and its symbol.
  std::vector<char32_t> starts_;
  std::vector<Symbol> symbols_;
  std::array<Symbol, unicode::kAsciiSize> ascii_{};
  std::vector<CharSet> members_;
};

}  // namespace semproof::regex
