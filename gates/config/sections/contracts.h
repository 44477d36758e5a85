#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gates/workspace/glob.h"
#include "validator/base/location.h"
#include "validator/finding/grades.h"

namespace semproof {

class Setting;

/// A contract's `probe`.
struct ProbeSettings {
  std::optional<std::size_t> requests{};
  std::uint64_t seed = 1;

  friend bool operator==(const ProbeSettings&, const ProbeSettings&) = default;
};

/// An entry of `contracts`. Its globs start at `Config::folder`, and its paths are resolved.
struct ContractEntry {
  std::vector<Glob> included{};
  std::vector<Glob> excluded{};
  Role role = Role::kInput;
  bool is_role_stated = false;
  bool strict = false;
  std::string kind{};
  std::string package{};
  std::optional<bool> authorable{};
  std::string generate{};
  double time_limit_seconds = 0;
  std::string baseline{};
  std::string scenario{};
  std::optional<ProbeSettings> probe{};  ///< Set if the scenario is probed, and not only recorded.
  Location location{};
};

/// `contracts` and `discover`.
struct ContractSettings {
  std::vector<ContractEntry> entries{};
  /// Whether contracts are looked for beside the entries: with `discover`, or without `contracts`.
  bool discovers = true;
  bool is_listed = false;  ///< Whether there is a `contracts`, even an empty one.

  static ContractSettings read(const Setting& file);
};

}  // namespace semproof
