#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "validator/regex/pattern.h"
#include "validator/regex/syntax.h"

namespace semproof::regex {

/// Backtracking steps that one match may take.
inline constexpr std::uint32_t kMatchLimit = 10'000'000;

/// One way to run one pattern. Safe to call from many threads.
class Matcher {
 public:
  Matcher() = default;
  Matcher(const Matcher&) = delete;
  Matcher& operator=(const Matcher&) = delete;
  virtual ~Matcher() = default;

  [[nodiscard]] virtual Match matches(std::string_view text) const = 0;
};

constexpr Match to_match(bool matched) { return matched ? Match::kYes : Match::kNo; }

// Each engine gives null for a pattern that it cannot run with ECMA-262's exact meaning.

/// Literals, and runs of classes that one pass from the left decides.
std::unique_ptr<Matcher> make_simple_matcher(const Tree& tree);

/// RE2: anything but look-around, back-references and large counts.
std::unique_ptr<Matcher> make_re2_matcher(const Tree& tree);

/// PCRE2, under kMatchLimit.
std::unique_ptr<Matcher> make_backtracking_matcher(const Tree& tree);

/// Walks the pattern's lazy automaton: anything but back-references. Backtracks on a text that
/// overflows the automaton.
std::unique_ptr<Matcher> make_automaton_matcher(const Pattern& pattern);

/// A flat table of the first states of the automaton: the fastest per byte, and the slowest to
/// make. It answers kExhausted for a text that leaves those states.
std::unique_ptr<Matcher> make_table_matcher(const Tree& tree);

}  // namespace semproof::regex
