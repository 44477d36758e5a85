#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace semproof::compare {

/// A hash index over records that live elsewhere and are known by number. It allocates only when
/// it grows, which matters because lowering does little else than look things up.
class IdTable {
 public:
  static constexpr std::uint32_t kAbsent = UINT32_MAX;

  /// The id, added under this hash, for which `matches(id)` holds; else kAbsent.
  template <typename Matches>
  [[nodiscard]] std::uint32_t find(std::uint64_t hash, Matches matches) const {
    if (slots_.empty()) {
      return kAbsent;
    }
    const auto tag = static_cast<std::uint32_t>(hash);
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = tag & mask;; at = (at + 1) & mask) {
      const Slot slot = slots_[at];
      if (slot.id == kAbsent || (slot.tag == tag && matches(slot.id))) {
        return slot.id;
      }
    }
  }

  void add(std::uint64_t hash, std::uint32_t id) {
    if (++size_ * 2 > slots_.size()) {
      grow();
    }
    place({static_cast<std::uint32_t>(hash), id});
  }

 private:
  struct Slot {
    std::uint32_t tag = 0;
    std::uint32_t id = kAbsent;
  };
  static constexpr std::size_t kFirstCapacity = 256;
  static constexpr std::size_t kLargeCapacity = 65536;

  void place(Slot slot) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = slot.tag & mask;
    while (slots_[at].id != kAbsent) {
      at = (at + 1) & mask;
    }
    slots_[at] = slot;
  }

  void grow() {
    const std::size_t growth = slots_.size() < kLargeCapacity ? 4 : 2;
    const std::size_t capacity = slots_.empty() ? kFirstCapacity : slots_.size() * growth;
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(capacity))) {
      if (slot.id != kAbsent) {
        place(slot);
      }
    }
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace semproof::compare
