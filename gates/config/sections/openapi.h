#pragma once

#include <cstdint>

namespace semproof {

class Setting;

/// `openapi`.
struct OpenApiSettings {
  std::int64_t grace_days = 0;
  /// Whether a new enum value or union branch in a response is minor.
  bool tolerant_clients = false;

  static OpenApiSettings read(const Setting& file);
};

}  // namespace semproof
