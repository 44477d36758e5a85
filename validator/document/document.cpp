#include "validator/document/document.h"

#include <vector>

#include "validator/document/pointer.h"

namespace semproof {

std::string_view Document::line(std::uint32_t number) const {
  if (!source || number < first_line) {
    return {};
  }
  std::string_view text = *source;
  for (std::uint32_t current = first_line; current < number; ++current) {
    const std::size_t end = text.find('\n');
    if (end == std::string_view::npos) {
      return {};
    }
    text.remove_prefix(end + 1);
  }
  text = text.substr(0, text.find('\n'));
  return text.substr(0, text.find_last_not_of('\r') + 1);
}

Location Document::locate(std::string_view pointer) const {
  Location location{.file = name, .position = root.position(), .pointer = std::string(pointer)};
  const Value* value = &root;
  for (const std::string& token : split_pointer(pointer).value_or(std::vector<std::string>())) {
    value = resolve_token(*value, token);
    if (value == nullptr) {
      break;
    }
    location.position = value->position();
  }
  return location;
}

}  // namespace semproof
