#pragma once

#include <bit>
#include <map>
#include <string>
#include <vector>

#include "validator/fast/tape.h"

namespace semproof::fast {

/// A fixed map from the names or strings of a schema. It is kept sparse, so that a lookup rarely
/// probes twice.
template <typename Entry>
class KeyTable {
 public:
  KeyTable() : slots_(2) {}

  explicit KeyTable(const std::map<std::string_view, Entry>& entries)
      : slots_(std::bit_ceil((entries.size() * 3) + 2)),
        mask_(slots_.size() - 1),
        shift_(64 - std::countr_zero(slots_.size())) {
    texts_.reserve(entries.size());
    for (const auto& [text, entry] : entries) {
      const std::string& padded = texts_.emplace_back(std::string(text) + std::string(8, '\0'));
      const Key key(std::string_view(padded).substr(0, text.size()));
      std::size_t at = key.hash() >> shift_;
      while (slots_[at].key.text.data() != nullptr) {
        at = (at + 1) & mask_;
      }
      slots_[at] = {key, entry};
    }
  }

  KeyTable(const KeyTable&) = delete;
  KeyTable& operator=(const KeyTable&) = delete;
  KeyTable(KeyTable&&) noexcept = default;
  KeyTable& operator=(KeyTable&&) noexcept = default;
  ~KeyTable() = default;

  /// `padded` comes from a Tape.
  [[nodiscard, gnu::always_inline]] const Entry* find(std::string_view padded) const {
    return find(Key(padded));
  }

  [[nodiscard, gnu::always_inline]] const Entry* find(const Key& key) const {
    for (std::size_t at = key.hash() >> shift_;; at = (at + 1) & mask_) {
      const Slot& slot = slots_[at];
      if (slot.key.text.data() == nullptr) {
        return nullptr;
      }
      if (slot.key == key) [[likely]] {
        return &slot.entry;
      }
    }
  }

 private:
  struct Slot {
    Key key;
    Entry entry{};
  };

  std::vector<Slot> slots_;
  std::size_t mask_ = 1;
  int shift_ = 63;
  std::vector<std::string> texts_;  ///< Reserved up front, so the keys' views stay valid.
};

}  // namespace semproof::fast
