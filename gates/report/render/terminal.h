#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gates/report/report.h"

namespace semproof {

enum class Ink : std::uint8_t { kPlain, kBold, kDim, kRed, kYellow, kGreen };

/// Lays text out for a terminal. Everything written to it is made printable first.
class Terminal {
 public:
  static constexpr std::size_t kWidth = 100;

  explicit Terminal(bool colour) : colour_(colour) {}

  /// Continues the current line.
  Terminal& write(std::string_view text, Ink ink = Ink::kPlain);
  void end_line() { text_ += '\n'; }
  void line(std::string_view text, Ink ink = Ink::kPlain) { write(text, ink).end_line(); }
  /// Each line of `text`, after `indent` spaces.
  void block(std::size_t indent, std::string_view text, Ink ink = Ink::kPlain);
  /// A comma-separated list, wrapped to the width.
  void list(std::size_t indent, const std::vector<std::string_view>& names);
  /// The first `rows` rows of the section's table, in aligned columns.
  void table(const Section& section, std::size_t rows);
  /// The finding's source line, cut to the width, with its place underlined.
  void excerpt(const Finding& finding);

  std::string take() { return std::move(text_); }

 private:
  bool colour_;
  std::string text_;
};

}  // namespace semproof
