#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "validator/compare/logic/vertex.h"

namespace semproof::compare {

/// The choices that a fact rests on, one bit for each depth. The last bit stands for all deeper.
using Reasons = std::uint64_t;

/// Which literals are known to be false of the value being built. Each value under construction is
/// a frame, and sees only its own marks.
class Marks {
 public:
  struct Mark {
    std::uint32_t frame = 0;
    bool negation_assumed = false;  ///< Otherwise the literal was tried, and led nowhere.
    Reasons why = 0;
  };

  std::uint32_t open_frame() { return ++frames_; }

  [[nodiscard]] const Mark* find(Literal literal, std::uint32_t frame) const {
    return literal.code < marks_.size() && marks_[literal.code].frame == frame
               ? &marks_[literal.code]
               : nullptr;
  }

  void set(Literal literal, Mark mark) {
    if (literal.code >= marks_.size()) {
      marks_.resize((std::size_t{literal.code} + 1) * 2);
    }
    trail_.emplace_back(literal, std::exchange(marks_[literal.code], mark));
  }

  [[nodiscard]] std::size_t size() const { return trail_.size(); }

  /// Goes back to when `size()` was this.
  void undo(std::size_t size) {
    for (; trail_.size() > size; trail_.pop_back()) {
      marks_[trail_.back().first.code] = trail_.back().second;
    }
  }

 private:
  std::vector<Mark> marks_;
  std::vector<std::pair<Literal, Mark>> trail_;
  std::uint32_t frames_ = 0;
};

}  // namespace semproof::compare
