#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace semproof {

/// The fewest insertions, deletions, replacements and swaps of neighbours between two texts.
std::size_t edit_distance(std::string_view left, std::string_view right);

/// The candidate that `name` most plausibly misspells, if any is close. Case, `-` and `_` hardly
/// count, the earlier candidate wins a tie, and `name` itself is never suggested.
std::optional<std::string> nearest_name(std::string_view name,
                                        std::span<const std::string_view> candidates);
std::optional<std::string> nearest_name(std::string_view name,
                                        std::span<const std::string> candidates);

}  // namespace semproof
