#pragma once

#include <string>
#include <string_view>

// Private to this folder: the value of a YAML scalar, from source that the parser has accepted.
//
// libfyaml 0.7 finds a scalar's extent correctly, but not always its value. It misreads `''''`, a
// folded CRLF, an escaped space before a line break, and some empty lines of a block.

namespace semproof {

/// `source` lies between the quotes. `quote` is one of them, or NUL for a plain scalar.
std::string flow_scalar_value(std::string_view source, char quote);

/// `header` starts at the `|` or `>`, and `source` holds the lines below it. An indentation
/// indicator counts from `parent_indent`.
std::string block_scalar_value(std::string_view header, std::string_view source,
                               std::size_t parent_indent);

}  // namespace semproof
