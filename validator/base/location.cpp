#include "validator/base/location.h"

#include <string>

namespace semproof {

std::string to_string(const Location& location) {
  std::string text = location.file;
  if (location.position.known()) {
    text += text.empty() ? "" : ":";
    text += std::to_string(location.position.line);
    if (location.position.column != 0) {
      text += ':' + std::to_string(location.position.column);
    }
  }
  return text;
}

}  // namespace semproof
