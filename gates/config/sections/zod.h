#pragma once

namespace semproof {

class Setting;

/// `zod`.
struct ZodSettings {
  /// How long the repository's code may take to load one module, or to parse one witness.
  double seconds = 30;

  static ZodSettings read(const Setting& file);
};

}  // namespace semproof
