#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <vector>

#include "validator/regex/tuple_table.h"

namespace semproof::regex {

/// An automaton outgrew its memory or its stack. It must not be used again.
class Overflow : public std::exception {};

/// Counts one level of recursion while it lives, and throws Overflow before the stack runs out.
class Descent {
 public:
  explicit Descent(int& depth) : depth_(depth) {
    if (++depth_ > kMaxDepth) {
      throw Overflow();
    }
  }
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;
  ~Descent() { --depth_; }

 private:
  static constexpr int kMaxDepth = 4000;
  int& depth_;
};

using Formula = std::uint32_t;
inline constexpr Formula kFalse = 0;
inline constexpr Formula kTrue = 1;

/// Boolean formulas over numbered variables, as reduced ordered decision diagrams: equivalent
/// formulas have the same number. The highest variable is tested first.
class Formulas {
 public:
  /// `variable ? high : low`.
  struct Branch {
    std::uint32_t variable;
    Formula high;
    Formula low;
  };

  /// Throws Overflow once `size()` passes `max_size`.
  explicit Formulas(std::size_t max_size);

  Formula variable(std::uint32_t number) { return make({number, kTrue, kFalse}); }
  Formula choose(Formula condition, Formula then, Formula otherwise);
  Formula both(Formula left, Formula right) { return choose(left, right, kFalse); }
  Formula either(Formula left, Formula right) { return choose(left, kTrue, right); }
  Formula negate(Formula formula) { return choose(formula, kFalse, kTrue); }

  /// Of a formula that is not a constant. Its parts have lower numbers than it has.
  [[nodiscard]] Branch branch(Formula formula) const {
    const TupleTable::Tuple words = branches_[formula];
    return {words[0], words[1], words[2]};
  }

  [[nodiscard]] std::size_t size() const { return std::size_t{branches_.size()} + choices_.size(); }

 private:
  Formula make(Branch branch);

  std::size_t max_size_;
  int depth_ = 0;
  TupleTable branches_{3};
  TupleTable choices_{3};
  std::vector<Formula> chosen_;
};

}  // namespace semproof::regex
