#include "validator/base/text_position.h"

#include <algorithm>

#include "validator/base/utf8.h"

namespace semproof {

Position PositionCounter::at(std::size_t offset) {
  offset = std::min(offset, text_.size());
  if (offset < offset_) {
    // Go back to the start of that line, and count on from there.
    const std::size_t start = text_.substr(0, offset).rfind('\n') + 1;
    const std::string_view undone = text_.substr(start, offset_ - start);
    position_.line -= static_cast<std::uint32_t>(std::count(undone.begin(), undone.end(), '\n'));
    position_.column = 1;
    offset_ = start;
  }
  std::string_view passed = text_.substr(offset_, offset - offset_);
  if (const auto breaks = std::count(passed.begin(), passed.end(), '\n'); breaks != 0) {
    position_ = {.line = position_.line + static_cast<std::uint32_t>(breaks), .column = 1};
    passed.remove_prefix(passed.rfind('\n') + 1);
  }
  position_.column += static_cast<std::uint32_t>(count_code_points(passed));
  offset_ = offset;
  return position_;
}

}  // namespace semproof
