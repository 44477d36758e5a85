#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "validator/document/value.h"

// JSON Pointers (RFC 6901), in their plain form: percent-decode a URI fragment first.

namespace semproof {

/// `a/b~` becomes `a~1b~0`.
std::string escape_pointer_token(std::string_view token);
/// `pointer`, one step deeper.
std::string append_pointer(std::string_view pointer, std::string_view key);
std::string append_pointer(std::string_view pointer, std::size_t index);
/// The unescaped tokens, or nothing if `pointer` is malformed.
std::optional<std::vector<std::string>> split_pointer(std::string_view pointer);
/// The member or item that one unescaped token names, or nullptr.
const Value* resolve_token(const Value& parent, std::string_view token);
/// The value at `pointer`, or nullptr if it is absent or the pointer is malformed.
const Value* resolve_pointer(const Value& root, std::string_view pointer);

}  // namespace semproof
