#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "validator/base/file.h"

namespace semproof {

/// Whether a file's bytes are its text as they stand, so that they can be searched without
/// `decode_text`: they are not gzip, UTF-16 or UTF-32.
bool is_plain_text(std::string_view bytes);

/// Turns a text file's bytes into UTF-8: undoes gzip, UTF-16 and UTF-32, and drops a byte order
/// mark. Line endings stay. Throws `InputError`, with the position, for a NUL or a malformed
/// character, and for gzip data that is damaged or grows past `kMaxFileBytes`.
std::string decode_text(std::string bytes, std::string_view name);

}  // namespace semproof
