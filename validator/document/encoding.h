#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "validator/base/file.h"

namespace semproof {

bool is_gzip(std::string_view bytes);
/// Throws `InputError` if the data is damaged, cut short, or grows past `limit`.
std::string gunzip(std::string_view bytes, std::string_view name,
                   std::size_t limit = kMaxFileBytes);

/// Turns a text file's bytes into UTF-8: undoes gzip and UTF-16, and drops a byte order mark. Line
/// endings stay. Throws `InputError`, with the position, for a NUL or a malformed character.
std::string decode_text(std::string bytes, std::string_view name);

}  // namespace semproof
