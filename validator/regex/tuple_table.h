#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace semproof::regex {

/// Numbers tuples of one width in the order in which they are first seen.
class TupleTable {
 public:
  using Tuple = std::span<const std::uint32_t>;

  explicit TupleTable(std::size_t width) : width_(width), slots_(kFirstSlots, kFree) {}

  [[nodiscard]] std::uint32_t size() const { return size_; }

  /// Valid until the next `insert`.
  Tuple operator[](std::uint32_t id) const { return Tuple(words_).subspan(id * width_, width_); }

  /// The tuple's number, and whether it is new.
  std::pair<std::uint32_t, bool> insert(Tuple tuple) {
    const std::size_t slot = find_slot(tuple);
    if (slots_[slot] != kFree) {
      return {slots_[slot], false};
    }
    for (const std::uint32_t word : tuple) {
      words_.push_back(word);
    }
    slots_[slot] = size_++;
    if (std::size_t{size_} * 2 > slots_.size()) {
      slots_.assign(slots_.size() * 4, kFree);
      for (std::uint32_t id = 0; id < size_; ++id) {
        slots_[find_slot((*this)[id])] = id;
      }
    }
    return {size_ - 1, true};
  }

 private:
  static constexpr std::uint32_t kFree = ~std::uint32_t{0};
  static constexpr std::size_t kFirstSlots = 32;

  [[nodiscard]] std::size_t find_slot(Tuple tuple) const {
    std::uint64_t hash = 0;
    for (const std::uint32_t word : tuple) {
      hash = (hash + word + 1) * 0x9E3779B97F4A7C15ULL;
    }
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = (hash >> 32U) & mask;
    while (slots_[slot] != kFree && !holds(slots_[slot], tuple)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  [[nodiscard]] bool holds(std::uint32_t id, Tuple tuple) const {
    // With a predicate this stays an inline loop, which beats a call of memcmp on a few words.
    return std::equal(tuple.begin(), tuple.end(), (*this)[id].begin(),
                      [](std::uint32_t left, std::uint32_t right) { return left == right; });
  }

  std::size_t width_;
  std::uint32_t size_ = 0;
  std::vector<std::uint32_t> words_;
  std::vector<std::uint32_t> slots_;
};

}  // namespace semproof::regex
