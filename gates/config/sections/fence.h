#pragma once

#include <string>
#include <vector>

#include "gates/workspace/glob.h"

namespace semproof {

class Setting;

/// `fence`.
struct FenceSettings {
  std::vector<Glob> within{};
  std::vector<Glob> forbidden{};
  bool no_new_codes = false;
  std::vector<std::string> ledgers{};

  static FenceSettings read(const Setting& file);
};

}  // namespace semproof
