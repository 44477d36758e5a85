#pragma once

#include <optional>
#include <string>

namespace semproof {

class Setting;

/// `base`.
struct BaseSettings {
  std::optional<std::string> ref{};

  static BaseSettings read(const Setting& file);
};

}  // namespace semproof
