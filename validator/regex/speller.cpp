#include "validator/regex/speller.h"

#include <algorithm>
#include <array>
#include <utility>

namespace semproof::regex {
namespace {

/// Every code point once, from the most readable to the least.
constexpr auto kBands = std::to_array<CharRange>({
    {'a', 'z'},   {'0', '9'},
    {'A', 'Z'},   {'_', '_'},
    {'-', '/'},   {':', '@'},
    {'#', ','},   {'!', '"'},
    {'{', '~'},   {'[', '^'},
    {'`', '`'},   {' ', ' '},
    {'\n', '\n'}, {0xE0, 0xD7FF},
    {0xA0, 0xDF}, {'\t', '\t'},
    {0x0B, 0x1F}, {0x01, 0x08},
    {0x7F, 0x9F}, {0xE000, unicode::kLastCodePoint},
    {0, 0},       {unicode::kFirstHighSurrogate, unicode::kLastSurrogate},
});

}  // namespace

Speller::Speller(Alphabet alphabet)
    : alphabet_(std::move(alphabet)), ranked_members_(alphabet_.size()) {
  std::vector<std::pair<CharRange, Symbol>> ranges;
  for (Symbol symbol = 0; symbol < alphabet_.size(); ++symbol) {
    for (const CharRange range : alphabet_.members(symbol).ranges()) {
      ranges.emplace_back(range, symbol);
    }
  }
  std::sort(ranges.begin(), ranges.end());
  for (const CharRange band : kBands) {
    for (const auto& [range, symbol] : ranges) {
      const CharRange overlap{std::max(band.first, range.first), std::min(band.last, range.last)};
      if (overlap.first > overlap.last) {
        continue;
      }
      if (ranked_members_[symbol].empty()) {
        ranking_.push_back(symbol);
      }
      ranked_members_[symbol].push_back(overlap);
    }
  }
}

char32_t Speller::member(Symbol symbol, std::uint32_t rank) const {
  auto range = ranked_members_[symbol].begin();
  for (; rank > range->last - range->first; ++range) {
    rank -= range->last - range->first + 1;
  }
  return range->first + rank;
}

Spellings::Spellings(const Speller& speller, const Path& path)
    : speller_(speller), path_(path), ranks_(path.size(), 0) {
  text_.reserve(path.size());
  for (const Symbol symbol : path) {
    text_ += speller.member(symbol, 0);
  }
}

bool Spellings::advance() {
  for (std::size_t index = path_.size(); index-- > 0;) {
    const Symbol symbol = path_[index];
    ranks_[index] = (ranks_[index] + 1) % speller_.alphabet().members(symbol).size();
    text_[index] = speller_.member(symbol, ranks_[index]);
    if (ranks_[index] != 0) {
      return true;
    }
  }
  return false;
}

}  // namespace semproof::regex
