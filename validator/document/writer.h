#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "validator/document/value.h"

// Numbers keep their spelling and members their order. The output is always valid UTF-8: a lone
// surrogate is escaped, and any other stray byte becomes U+FFFD.

namespace semproof {

/// JSON on one line, without spaces.
std::string to_json(const Value& value);
/// JSON indented by two spaces, without a final newline.
std::string to_pretty_json(const Value& value);
/// One line for a message, of about `width` characters at most; `…` stands for what is left out.
std::string abbreviate(const Value& value, std::size_t width = 80);
/// A JSON string literal, with its quotes.
std::string quote(std::string_view text);
/// Block-style YAML with a final newline. YAML 1.1 and 1.2 both read it back as `value`.
std::string to_yaml(const Value& value);

}  // namespace semproof
