#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>

#include "validator/base/error.h"
#include "validator/base/utf8.h"

namespace semproof::fuzzing {

inline void require(bool condition) {
  if (!condition) {
    std::abort();
  }
}

/// What stands before and after the first tab.
inline std::pair<std::string, std::string> halves(const std::string& text) {
  const std::size_t tab = text.find('\t');
  return {text.substr(0, tab), tab == std::string::npos ? "" : text.substr(tab + 1)};
}

/// Gives the target the bytes if they are UTF-8, as all text is by the time a parser gets it.
/// Refusing the input is fine.
inline int run(const std::uint8_t* bytes, std::size_t size, void (*target)(const std::string&)) {
  const std::string text(bytes, bytes + size);
  if (find_invalid_utf8(text)) {
    return -1;
  }
  try {
    target(text);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}

}  // namespace semproof::fuzzing
