#include "validator/regex/formulas.h"

#include <algorithm>
#include <array>

namespace semproof::regex {

Formulas::Formulas(std::size_t max_size) : max_size_(max_size) {
  // The constants test the lowest variable and ignore it, so `choose` need not tell them apart.
  branches_.insert(std::array<std::uint32_t, 3>{0, kFalse, kFalse});
  branches_.insert(std::array<std::uint32_t, 3>{0, kTrue, kTrue});
}

Formula Formulas::make(Branch branch) {
  if (branch.high == branch.low) {
    return branch.high;
  }
  return branches_.insert(std::array{branch.variable, branch.high, branch.low}).first;
}

Formula Formulas::choose(Formula condition, Formula then, Formula otherwise) {
  if (condition == kTrue || then == otherwise) {
    return then;
  }
  if (condition == kFalse) {
    return otherwise;
  }
  if (then == kTrue && otherwise == kFalse) {
    return condition;
  }
  const auto [choice, is_new] = choices_.insert(std::array{condition, then, otherwise});
  if (!is_new) {
    return chosen_[choice];
  }
  if (size() > max_size_) {
    throw Overflow();
  }
  chosen_.push_back(kFalse);
  const Descent descent(depth_);
  const std::uint32_t top =
      std::max({branch(condition).variable, branch(then).variable, branch(otherwise).variable});
  const auto split = [&](Formula formula) {
    const Branch parts = branch(formula);
    return parts.variable == top ? parts : Branch{top, formula, formula};
  };
  const Branch first = split(condition);
  const Branch second = split(then);
  const Branch third = split(otherwise);
  const Formula high = choose(first.high, second.high, third.high);
  const Formula low = choose(first.low, second.low, third.low);
  const Formula result = make({top, high, low});
  chosen_[choice] = result;
  return result;
}

}  // namespace semproof::regex
