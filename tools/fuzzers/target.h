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

using Target = void (*)(const std::string&);

/// Gives the target the bytes as they are. Refusing the input is fine.
inline int run_on_bytes(const std::uint8_t* bytes, std::size_t size, Target target) {
  try {
    target(std::string(bytes, bytes + size));
  } catch (const Error&) {
    return 0;
  }
  return 0;
}

/// The same if they are UTF-8, as all text is by the time a parser gets it.
inline int run(const std::uint8_t* bytes, std::size_t size, Target target) {
  return find_invalid_utf8(std::string(bytes, bytes + size)) ? -1
                                                             : run_on_bytes(bytes, size, target);
}

/// For a step whose input is known to be good, so that refusing it is a fault too.
template <typename Step>
auto unrefused(const Step& step) noexcept {
  return step();
}

}  // namespace semproof::fuzzing
