#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "validator/regex/alphabet.h"

namespace semproof::regex {

/// A string of symbols. It stands for every text that has one member of each.
using Path = std::vector<Symbol>;

/// Ranks an alphabet's symbols, and the members of each, by how well they read in a witness.
class Speller {
 public:
  explicit Speller(Alphabet alphabet);

  [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }
  /// All symbols, the most readable first.
  [[nodiscard]] const std::vector<Symbol>& ranking() const { return ranking_; }
  /// The member of a symbol that has this rank, from 0.
  [[nodiscard]] char32_t member(Symbol symbol, std::uint32_t rank) const;

 private:
  Alphabet alphabet_;
  std::vector<Symbol> ranking_;
  std::vector<std::vector<CharRange>> ranked_members_;
};

/// Goes through the texts of a path, the most readable first.
class Spellings {
 public:
  Spellings(const Speller& speller, const Path& path);

  [[nodiscard]] const std::u32string& text() const { return text_; }
  /// False when the texts have run out.
  bool advance();

 private:
  const Speller& speller_;
  const Path& path_;
  std::vector<std::uint32_t> ranks_;
  std::u32string text_;
};

}  // namespace semproof::regex
