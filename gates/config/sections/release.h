#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "validator/base/location.h"

namespace semproof {

class Setting;

/// A package that was removed or renamed on purpose.
struct RetiredPackage {
  std::string name;
  std::string reason{};
  std::string successor{};  ///< Its new name, or what replaces it; may be empty.
  Location location{};
};

/// `release`.
struct ReleaseSettings {
  /// How releases are tagged, such as `{name}/v{version}`. Empty for Changesets' own way.
  std::vector<std::string> tags{};
  std::vector<RetiredPackage> retired{};

  /// nullptr for a package that is not declared as retired.
  [[nodiscard]] const RetiredPackage* retirement_of(std::string_view package) const;

  static ReleaseSettings read(const Setting& file);
};

}  // namespace semproof
