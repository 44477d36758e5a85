#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "validator/regex/syntax.h"

namespace semproof::regex {

class SyntaxError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// More than kMaxPatternRanges.
class SizeError : public std::runtime_error {
 public:
  SizeError()
      : std::runtime_error("more than " + std::to_string(kMaxPatternRanges) +
                           " ranges of characters") {}
};

/// Reads the parts of a pattern that do not nest: numbers, names, escapes and classes. Throws
/// SyntaxError for what its grammar refuses.
class Scanner {
 public:
  /// What `peek` gives past the end.
  static constexpr char32_t kEnd = unicode::kLastCodePoint + 1;

  Scanner(std::u32string_view source, Grammar grammar);

  [[nodiscard]] bool is_strict() const { return strict_; }
  [[nodiscard]] std::uint32_t group_count() const { return group_count_; }
  /// Whether `\k` must start a reference to a named group.
  [[nodiscard]] bool reserves_k() const { return strict_ || has_named_group_; }

  [[nodiscard]] std::size_t position() const { return position_; }
  void go_back(std::size_t position) { position_ = position; }
  [[nodiscard]] char32_t peek(std::size_t ahead = 0) const {
    return position_ + ahead < source_.size() ? source_[position_ + ahead] : kEnd;
  }
  char32_t take() { return source_[position_++]; }
  /// Moves past `text` if it comes next.
  bool eat(std::string_view text);

  /// Decimal digits; a huge value stops just below kUnlimited.
  std::optional<std::uint32_t> number();
  /// After `<`, up to and including `>`.
  std::u32string group_name();
  /// After a backslash, outside a class.
  CharSet escape() { return escape(false).set; }
  /// After `[`.
  CharSet char_class();

  [[noreturn]] static void fail(std::string_view cause, std::size_t position);

 private:
  struct Atom {
    CharSet set;
    /// Set if the atom can be an end of a range.
    std::optional<char32_t> single;
  };

  void count_groups();
  Atom class_atom();
  Atom escape(bool in_class);
  std::optional<CharSet> class_escape();
  CharSet property();
  std::optional<char32_t> coded_character(bool in_class);
  char32_t legacy_octal();
  char32_t identity_escape(bool in_class);
  std::optional<char32_t> unicode_escape(bool allow_braces);
  std::optional<char32_t> hex(std::size_t digits);

  std::u32string_view source_;
  std::size_t position_ = 0;
  bool strict_;
  std::uint32_t group_count_ = 0;
  bool has_named_group_ = false;
};

}  // namespace semproof::regex
