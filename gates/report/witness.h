#pragma once

#include <cstddef>
#include <string>

#include "validator/finding/finding.h"

namespace semproof {

/// A finding's witness on one line of about `width` characters. The value that matters, to which
/// the field `witness_at` points, is always shown; `…` stands for what is left out around it. If
/// that value must itself be cut, its size follows. Empty if there is no witness.
std::string shorten_witness(const Finding& finding, std::size_t width);

/// A witness that is a program, on lines of its own and followed by the compiler's error; only the
/// first line of that unless `is_whole`. Empty for any other witness.
std::string program_witness(const Finding& finding, bool is_whole);

}  // namespace semproof
