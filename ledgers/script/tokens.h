#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "validator/base/location.h"
#include "validator/document/number.h"

namespace semproof::script {

struct Token {
  enum class Type : std::uint8_t {
    kName,
    kString,    ///< Also a template without substitutions. `text` is its value.
    kTemplate,  ///< One with substitutions, whose tokens follow it.
    kNumber,
    kRegex,
    kMark,
    kEnd,
  };
  Type type = Type::kEnd;
  std::string text{};
  Position position{};
  /// The comments right above it, and one that follows it on its line; without their marks.
  std::string comment{};

  [[nodiscard]] bool is(std::string_view word) const {
    return (type == Type::kMark || type == Type::kName) && text == word;
  }
};

/// The tokens of TypeScript or JavaScript, ending in kEnd. Any text has some reading: a string that
/// its line does not close, as in JSX prose, ends there.
std::vector<Token> tokenise(std::string_view source);

/// The value of a number token, such as `1.5`, `1_000`, `0x3E9`, `0o17` or `0b11`.
std::optional<Number> number_of(const Token& token);

/// Whether the name is that of a TypeScript or JavaScript file.
bool is_script_name(std::string_view path);

}  // namespace semproof::script
