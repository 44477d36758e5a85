#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

// Private to this folder.

namespace semproof {

/// A line that reads `# yaml-language-server: $schema=X` or `#:schema X`.
struct Modeline {
  std::size_t offset = 0;  ///< Of the `#`.
  std::string_view schema;
};

/// Every such line, in order. Only a parser can tell which are comments, and which are lines of a
/// string, as in a ConfigMap that holds another YAML file.
std::vector<Modeline> find_modelines(std::string_view text);

}  // namespace semproof
