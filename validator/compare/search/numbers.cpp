// Soundness: with a step, the multiples inside the interval are tried in turn, and all of them are
// refused only if the interval ends or a forbidden divisor divides the step. Without one, an
// interval with two points has a member on a fine enough decimal grid.

#include <optional>
#include <vector>

#include "validator/base/sequence.h"
#include "validator/compare/search/builders.h"

namespace semproof::compare {
namespace {

constexpr std::uint64_t kArithmeticSteps = 20;

struct Bound {
  Number at;
  bool open = false;
};

class NumberBuilder {
 public:
  NumberBuilder(Search& search, Facts atoms) : search_(search), constants_(search.constants()) {
    for (const Fact& fact : atoms) {
      add(search.formula()[fact.literal], fact.literal.negative());
    }
  }

  std::optional<Constant> build() {
    if (low_ && high_ && low_->at >= high_->at) {
      const bool on_step = !step_ || low_->at.is_multiple_of(*step_);
      return within(low_->at) && on_step ? admitted(low_->at) : std::nullopt;
    }
    if (step_) {
      return on_grid(*step_);
    }
    for (std::int64_t places = 0;; ++places) {
      search_.budget().spend(kArithmeticSteps + places);
      const Number grid = Number::power_of_ten(-places);
      for (const Number& step : {grid, grid * *Number::parse("0.5")}) {
        if (const std::optional<Constant> found = on_grid(step)) {
          return found;
        }
      }
    }
  }

 private:
  void add(const Vertex& atom, bool negative) {
    if (atom.op == Op::kEnum) {
      refused_sets_.push_back(atom.subject);
    } else if (atom.op == Op::kMultipleOf && negative) {
      divisors_.push_back(constants_.number(atom.subject));
    } else if (atom.op == Op::kMultipleOf) {
      const Number& step = constants_.number(atom.subject);
      step_ = step_ ? Number::lcm(*step_, step) : step;
    } else if (atom.op == Op::kMinimum || atom.op == Op::kMaximum) {
      const Bound bound{constants_.number(atom.subject), (atom.count == 1) != negative};
      const bool is_low = (atom.op == Op::kMinimum) != negative;
      std::optional<Bound>& side = is_low ? low_ : high_;
      if (!side || (bound.at == side->at ? bound.open : (bound.at > side->at) == is_low)) {
        side = bound;
      }
    }
  }

  [[nodiscard]] bool above_low(const Number& value) const {
    return !low_ || (low_->open ? value > low_->at : value >= low_->at);
  }
  [[nodiscard]] bool below_high(const Number& value) const {
    return !high_ || (high_->open ? value < high_->at : value <= high_->at);
  }
  [[nodiscard]] bool within(const Number& value) const {
    return above_low(value) && below_high(value);
  }

  [[nodiscard]] bool has_forbidden_divisor(const Number& value) const {
    return any_of(divisors_, [&](const Number& divisor) { return value.is_multiple_of(divisor); });
  }

  std::optional<Constant> admitted(const Number& value) {
    search_.budget().spend(kArithmeticSteps * (1 + divisors_.size()));
    const Constant constant = constants_.of_number(value);
    const auto lists_it = [&](Constant set) { return constants_.contains(set, constant); };
    return has_forbidden_divisor(value) || any_of(refused_sets_, lists_it)
               ? std::nullopt
               : std::optional(constant);
  }

  /// Goes up from the multiple that is nearest to zero, then down.
  std::optional<Constant> on_grid(const Number& step) {
    if (has_forbidden_divisor(step)) {
      return std::nullopt;
    }
    Number start = 0;
    if (!above_low(start)) {
      start = low_->at.floor_divide(step) * step;
      start = above_low(start) ? start : start + step;
    } else if (!below_high(start)) {
      start = high_->at.floor_divide(step) * step;
      start = below_high(start) ? start : start - step;
    }
    for (const Number& stride : {step, -step}) {
      for (Number value = start; within(value); value = value + stride) {
        if (const std::optional<Constant> found = admitted(value)) {
          return found;
        }
      }
    }
    return std::nullopt;
  }

  Search& search_;
  Constants& constants_;
  std::optional<Bound> low_;
  std::optional<Bound> high_;
  std::optional<Number> step_;
  std::vector<Number> divisors_;
  std::vector<Constant> refused_sets_;
};

}  // namespace

Attempt build_number(Search& search, Facts atoms) {
  const std::optional<Constant> found = NumberBuilder(search, atoms).build();
  return found ? Attempt::member(*found) : Attempt::none(reasons_of(atoms));
}

}  // namespace semproof::compare
