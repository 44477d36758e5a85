#pragma once

#include <cstdint>

namespace semproof {

class Setting;

/// `openapi`.
struct OpenApiSettings {
  std::int64_t grace_days = 0;

  static OpenApiSettings read(const Setting& file);
};

}  // namespace semproof
