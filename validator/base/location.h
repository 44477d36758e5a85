#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace semproof {

/// A place in a text. Both counts start at 1 and a column is a code point; line 0 means unknown.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  [[nodiscard]] bool known() const { return line != 0; }
  friend auto operator<=>(const Position&, const Position&) = default;
};

/// Where something sits in a user's files. Each part may be empty.
struct Location {
  std::string file;
  Position position;
  std::string pointer;  ///< A JSON Pointer into the file's document.

  friend auto operator<=>(const Location&, const Location&) = default;
};

/// `file:line:column`, without the parts that are unknown.
std::string to_string(const Location& location);

}  // namespace semproof
