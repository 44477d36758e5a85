#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "validator/base/location.h"

namespace semproof {

/// A location without a pointer.
inline Location in_file(std::string_view file, Position position = {}) {
  return {.file = std::string(file), .position = position, .pointer = {}};
}

/// Turns byte offsets into positions. Offsets asked for in rising order take linear time in all.
class PositionCounter {
 public:
  explicit PositionCounter(std::string_view text, std::uint32_t first_line = 1)
      : text_(text), position_{.line = first_line, .column = 1} {}

  Position at(std::size_t offset);

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  Position position_;
};

}  // namespace semproof
