#include "gates/traffic/comparison/rows.h"

#include <array>
#include <unordered_map>

#include "validator/base/sequence.h"

namespace semproof::traffic {
namespace {

using Matches = std::vector<std::pair<std::size_t, std::size_t>>;
using Labels = std::unordered_map<std::string, std::size_t>;

constexpr std::array<std::string_view, 9> kUsualKeys{"name",  "key",   "slug",  "code", "sku",
                                                     "email", "field", "title", "id"};

/// Nothing unless each row has a value under the key, and no two have the same.
std::optional<Labels> labels_of(std::span<const Value> rows, std::string_view key, bool is_old,
                                const Noise& noise) {
  Labels labels;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Value& value = key.empty() ? rows[index] : rows[index][key];
    if (value.is_null() || value.is_array() || value.is_object()) {
      return std::nullopt;
    }
    if (const std::optional<std::string> label = noise.label(value, is_old);
        label && !labels.emplace(*label, index).second) {
      return std::nullopt;
    }
  }
  return labels;
}

/// Rows that no key has matched are taken for each other, if as many came as went.
void match_leftovers(std::size_t old_count, std::size_t new_count, Matches& matches) {
  if (!matches.empty() && old_count != new_count) {
    return;
  }
  std::vector<bool> old_taken(old_count);
  std::vector<bool> new_taken(new_count);
  for (const auto& [old, now] : matches) {
    old_taken[old] = new_taken[now] = true;
  }
  for (std::size_t old = 0, now = 0; old < old_count; ++old) {
    while (now < new_count && new_taken[now]) {
      ++now;
    }
    if (!old_taken[old] && now < new_count) {
      matches.emplace_back(old, now++);
    }
  }
}

}  // namespace

Matches match_rows(std::span<const Value> before, std::span<const Value> after,
                   const std::vector<std::string>& keys, const Noise& noise) {
  Matches best;
  if (before.size() > 1 || after.size() > 1) {
    std::vector<std::string_view> candidates(keys.begin(), keys.end());
    append(candidates, kUsualKeys);
    candidates.emplace_back();
    for (const std::string_view key : candidates) {
      const std::optional<Labels> old = labels_of(before, key, true, noise);
      const std::optional<Labels> now = old ? labels_of(after, key, false, noise) : std::nullopt;
      Matches matches;
      for (const auto& [label, index] : now ? *old : Labels()) {
        if (const auto other = now->find(label); other != now->end()) {
          matches.emplace_back(index, other->second);
        }
      }
      best = matches.size() > best.size() ? std::move(matches) : std::move(best);
      if (best.size() == std::min(before.size(), after.size()) ||
          (!best.empty() && holds(keys, key))) {
        break;
      }
    }
  }
  match_leftovers(before.size(), after.size(), best);
  std::sort(best.begin(), best.end());
  return best;
}

}  // namespace semproof::traffic
