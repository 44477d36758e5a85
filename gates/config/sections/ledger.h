#pragma once

#include <optional>
#include <string>

namespace semproof {

class Setting;

/// `ledger`.
struct LedgerSettings {
  std::optional<std::string> code_pattern{};
  std::optional<std::string> owner_pattern{};
  std::optional<std::string> standard{};  ///< A resolved path, with or without `#NAME`.

  static LedgerSettings read(const Setting& file);
};

}  // namespace semproof
