#include "validator/base/spelling.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "validator/base/utf8.h"

namespace semproof {
namespace {

// Longer texts are not typed by hand, and comparing them takes quadratic time.
constexpr std::size_t kLongestName = 200;

std::string fold(std::string_view name) {
  std::string folded = to_lower_ascii(name);
  std::erase_if(folded, [](char byte) { return byte == '-' || byte == '_'; });
  return folded;
}

}  // namespace

std::size_t edit_distance(std::string_view left, std::string_view right) {
  const std::u32string from = decode_utf8(left);
  const std::u32string to = decode_utf8(right);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= from.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t replaced = above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, replaced});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::optional<std::string> nearest_name(std::string_view name,
                                        std::span<const std::string_view> candidates) {
  const std::string folded = fold(name);
  if (folded.empty() || name.size() > kLongestName) {
    return std::nullopt;
  }
  std::optional<std::string> best;
  std::pair<std::size_t, std::size_t> best_score;
  for (const std::string_view candidate : candidates) {
    if (candidate == name || candidate.size() > kLongestName) {
      continue;
    }
    const std::string other = fold(candidate);
    const std::size_t longer = std::max(count_code_points(folded), count_code_points(other));
    const std::size_t distance = edit_distance(folded, other);
    if (distance > std::min<std::size_t>(longer / 3, 3)) {
      continue;
    }
    const std::pair score(distance, edit_distance(name, candidate));
    if (!best || score < best_score) {
      best = candidate;
      best_score = score;
    }
  }
  return best;
}

std::optional<std::string> nearest_name(std::string_view name,
                                        std::span<const std::string> candidates) {
  return nearest_name(name, std::vector<std::string_view>(candidates.begin(), candidates.end()));
}

}  // namespace semproof
