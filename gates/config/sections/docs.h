#pragma once

#include <vector>

#include "gates/workspace/glob.h"

namespace semproof {

class Setting;

/// `docs`.
struct DocsSettings {
  std::vector<Glob> pages{};

  static DocsSettings read(const Setting& file);
};

}  // namespace semproof
