#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "validator/document/document.h"

namespace semproof::changeset {

enum class DependencyKind : std::uint8_t { kRuntime, kDevelopment, kPeer, kOptional };

struct Dependency {
  std::string name;
  std::string range;  ///< As written: `^1.2.0`, `workspace:*`.
  DependencyKind kind = DependencyKind::kRuntime;
};

/// Something that is released under one name and version.
struct Package {
  std::string name;
  std::string folder;   ///< From the root of its tree; empty for the root itself.
  std::string version;  ///< As written; may be empty.
  bool is_private = false;
  Location location;                                ///< Of its version, or else of its definition.
  std::vector<Dependency> dependencies;             ///< In the order of `DependencyKind`.
  std::optional<std::vector<std::string>> files{};  ///< What npm publishes; else everything.
};

/// Reads a package.json, whose document is named by its path.
Package read_package(const Document& manifest);

}  // namespace semproof::changeset
