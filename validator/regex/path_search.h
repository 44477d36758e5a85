#pragma once

#include <cstdint>

#include "validator/regex/product.h"
#include "validator/regex/string_search.h"

namespace semproof::regex {

struct PathResult {
  SearchOutcome outcome = SearchOutcome::kUndecided;
  Path path;
  /// How much of the budget it took.
  std::uint64_t steps = 0;
};

/// A shortest path that the product accepts, with a length inside the bounds. Undecided only if
/// the budget runs out, or if there is a path and `min_length` is above kMaxFoundLength.
PathResult find_path(Product& product, std::uint64_t min_length, std::uint64_t max_length,
                     std::uint64_t budget);

}  // namespace semproof::regex
