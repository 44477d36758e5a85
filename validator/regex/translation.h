#pragma once

#include <string>

#include "validator/regex/syntax.h"

namespace semproof::regex {

/// The pattern in the syntax that RE2 and PCRE2 share, with every class spelt out, so that neither
/// engine's own idea of `.`, `\s` or `$` comes into play. Look-around and back-references come out
/// in PCRE2's syntax.
[[nodiscard]] std::string translate(const Tree& tree);

}  // namespace semproof::regex
