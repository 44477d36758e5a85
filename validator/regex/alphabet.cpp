#include "validator/regex/alphabet.h"

#include <algorithm>
#include <utility>

namespace semproof::regex {
namespace {

void drop_repeats(std::vector<const CharSet*>& sets) {
  std::sort(sets.begin(), sets.end(),
            [](const auto* left, const auto* right) { return left->ranges() < right->ranges(); });
  sets.erase(std::unique(sets.begin(), sets.end(),
                         [](const auto* left, const auto* right) { return *left == *right; }),
             sets.end());
}

std::vector<char32_t> interval_starts(const std::vector<const CharSet*>& sets) {
  std::vector<char32_t> starts{0};
  for (const CharSet* set : sets) {
    for (const CharRange range : set->ranges()) {
      starts.push_back(range.first);
      starts.push_back(range.last < unicode::kLastCodePoint ? range.last + 1 : 0);
    }
  }
  std::sort(starts.begin(), starts.end());
  starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
  return starts;
}

}  // namespace

Alphabet::Alphabet(std::vector<const CharSet*> sets) {
  drop_repeats(sets);
  starts_ = interval_starts(sets);
  symbols_.assign(starts_.size(), 0);
  Symbol symbol_count = 1;
  for (const CharSet* set : sets) {
    split_by(*set, symbol_count);
  }
  std::vector<std::vector<CharRange>> ranges(symbol_count);
  for (std::size_t index = 0; index < starts_.size(); ++index) {
    const char32_t end =
        index + 1 < starts_.size() ? starts_[index + 1] : unicode::kLastCodePoint + 1;
    ranges[symbols_[index]].push_back({starts_[index], end - 1});
    for (char32_t c = starts_[index]; c < std::min(end, unicode::kAsciiSize); ++c) {
      ascii_[c] = symbols_[index];
    }
  }
  members_.reserve(symbol_count);
  for (std::vector<CharRange>& each : ranges) {
    members_.emplace_back(std::move(each));
  }
}

std::size_t Alphabet::interval(char32_t code_point) const {
  const auto after = std::upper_bound(starts_.begin(), starts_.end(), code_point);
  return static_cast<std::size_t>(after - starts_.begin() - 1);
}

void Alphabet::split_by(const CharSet& set, Symbol& symbol_count) {
  for (const CharRange range : set.ranges()) {
    for (std::size_t index = interval(range.first);
         index < starts_.size() && starts_[index] <= range.last; ++index) {
      symbols_[index] += symbol_count;
    }
  }
  // Halves that came out empty get no number.
  std::vector<Symbol> renumbered(std::size_t{symbol_count} * 2, kUnlimited);
  symbol_count = 0;
  for (Symbol& symbol : symbols_) {
    if (renumbered[symbol] == kUnlimited) {
      renumbered[symbol] = symbol_count++;
    }
    symbol = renumbered[symbol];
  }
}

}  // namespace semproof::regex
