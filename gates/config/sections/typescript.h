#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>

namespace semproof {

class Setting;

/// `typescript`.
struct TypeScriptSettings {
  /// By what a consumer imports, the file that holds that entry point's types.
  std::map<std::string, std::string, std::less<>> entries{};
  /// The limits of the Node child.
  std::optional<double> seconds{};
  std::optional<std::size_t> megabytes{};

  static TypeScriptSettings read(const Setting& file);
};

}  // namespace semproof
