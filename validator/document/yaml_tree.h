#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "validator/document/parsers.h"

// Private to this folder: YAML as it was written, with its aliases not yet expanded.

namespace semproof {

struct YamlNode {
  enum class Shape : std::uint8_t { kScalar, kSequence, kMapping, kAlias };

  Shape shape = Shape::kScalar;
  bool plain = false;  ///< A scalar without quotes or a block indicator.
  Position position;
  std::string text{};  ///< Of a scalar.
  std::string tag{};   ///< In full; empty if there is none.
  /// Indexes of nodes: items, or keys and values in turn, or an alias's target.
  std::vector<std::size_t> children{};
};

struct YamlTree {
  std::vector<YamlNode> nodes;  ///< The first is the root.
};

/// Expands aliases and merge keys, and types scalars by the core schema of YAML 1.2.
Document compose_yaml(const YamlTree& tree, const ParseRequest& request);

}  // namespace semproof
