#pragma once

#include <cstdint>
#include <vector>

#include "validator/compare/logic/budget.h"
#include "validator/compare/logic/formula.h"

namespace semproof::compare {

/// Ordered so that "and" is the minimum.
enum class Truth : std::uint8_t { kFalse, kUnknown, kTrue };

constexpr Truth truth_of(bool value) { return value ? Truth::kTrue : Truth::kFalse; }
constexpr Truth opposite(Truth truth) { return static_cast<Truth>(2 - static_cast<int>(truth)); }

/// Says whether a value is in a literal's set, in Kleene's three-valued logic.
class Interpreter {
 public:
  Interpreter(const Formula& formula, Budget& budget) : formula_(formula), budget_(budget) {}

  /// Throws BudgetSpent.
  Truth test(Literal literal, Constant value) { return test(literal, value, 0); }
  bool holds(Literal literal, Constant value) { return test(literal, value) == Truth::kTrue; }

  /// Why `test` gives kUnknown for these.
  Doubt explain(Literal literal, Constant value);

 private:
  struct Remembered {
    std::uint32_t vertex = 0;
    Constant value = 0;
    Truth truth = Truth::kTrue;  // As it is for vertex 0.
  };

  Truth test(Literal literal, Constant value, unsigned depth);
  Truth recall(Literal literal, Constant value, unsigned depth);
  Truth compute(Literal literal, Constant value, unsigned depth);
  Truth test_all(const Vertex& vertex, Constant value, unsigned depth);
  Truth test_members(const Vertex& vertex, Constant object, unsigned depth);
  Truth test_at_most(const Vertex& vertex, Constant array, unsigned depth);
  Truth test_pattern(Literal literal, Constant string);
  Truth test_unique(Constant array);

  const Formula& formula_;
  Budget& budget_;
  std::vector<Remembered> cache_;
  Literal unknown_ = kEverything;  ///< The last atom that could not be judged.
};

}  // namespace semproof::compare
