#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "validator/base/location.h"
#include "validator/document/value.h"

namespace semproof {

/// A value with the text that it was read from.
struct Document {
  std::string name;  ///< As messages show it; usually a path.
  Value root;
  /// Decoded to UTF-8, without a byte order mark. May be null. A document of a stream has only its
  /// own lines.
  std::shared_ptr<const std::string> source{};
  /// The number of the first line of `source`; above 1 for a later document of a stream.
  std::uint32_t first_line = 1;
  /// Set only under `RepeatedKeys::kKeep`; `find_repeated_keys` says where they are.
  bool has_repeated_keys = false;
  /// The schema that a comment names: `# yaml-language-server: $schema=X`, or `#:schema X`.
  std::string modeline{};

  /// A line of the source without its ending, or "" if there is none. Linear in the source.
  [[nodiscard]] std::string_view line(std::uint32_t number) const;
  /// Where the value at `pointer` starts or, if it is absent, its nearest ancestor.
  [[nodiscard]] Location locate(std::string_view pointer) const;
};

}  // namespace semproof
