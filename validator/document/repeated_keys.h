#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "validator/document/value.h"

// Private to this folder.

namespace semproof {

/// The indexes of a key's first member and of a later one.
struct KeyRepetition {
  std::size_t first;
  std::size_t second;
};

/// In the order of `second`.
std::vector<KeyRepetition> find_repetitions(std::span<const Member> members);

}  // namespace semproof
