#pragma once

#include <cstdint>
#include <exception>

namespace semproof::compare {

/// Ends a search. It never leaves this library.
struct BudgetSpent : std::exception {};

/// Counts work in steps rather than time, so that every machine gives up at the same point.
class Budget {
 public:
  /// Allows `steps` more from now on.
  void allow(std::uint64_t steps) {
    limit_ = steps > UINT64_MAX - spent_ ? UINT64_MAX : spent_ + steps;
  }

  void spend(std::uint64_t steps = 1) {
    spent_ += steps;
    if (spent_ > limit_) {
      throw BudgetSpent();
    }
  }

  [[nodiscard]] std::uint64_t spent() const { return spent_; }

 private:
  std::uint64_t spent_ = 0;
  std::uint64_t limit_ = 0;
};

}  // namespace semproof::compare
