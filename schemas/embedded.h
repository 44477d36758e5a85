#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace semproof {

/// A file that was compiled into the program. A NUL follows its text.
struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

/// Every JSON file under schemas/, named by its path from there, in order of name.
std::span<const EmbeddedFile> embedded_schemas();

/// The text of one of them, such as "config/gates.schema.json".
std::optional<std::string_view> embedded_schema(std::string_view name);

}  // namespace semproof
