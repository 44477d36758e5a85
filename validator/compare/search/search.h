#pragma once

// Finds a member of a literal's set, or proves that it has none. Each kind of value is searched on
// its own (branching.h), and arrays and objects come back here with a goal for each part.
//
// Soundness: a member is only reported after the interpreter has accepted it. A goal that is met
// again while it is open is taken as empty. That is an induction on the size of values: it is met
// again only for a part of the value, and a smallest member has no member as a part. What relied on
// an open goal is forgotten unless that goal ends up empty too. Undecided is never empty.
//
// A goal that lies too deep for the stack is put off, and taken as empty meanwhile. It is searched
// from the top afterwards, as one more case of the same induction. If it has a member, all that was
// taken as empty is forgotten, and the search starts again knowing that member.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "validator/compare/logic/interpreter.h"
#include "validator/compare/search/marks.h"
#include "validator/compare/session.h"

namespace semproof::compare {

struct Attempt {
  Outcome outcome = Outcome::kEmpty;
  Constant value = 0;       ///< For kWitness.
  std::uint32_t doubt = 0;  ///< For kUndecided; see `Search::doubt`.
  Reasons why = 0;          ///< For kEmpty, within one goal's branching.

  static Attempt member(Constant value) { return {Outcome::kWitness, value}; }
  static Attempt none(Reasons why = 0) { return {.why = why}; }

  [[nodiscard]] bool found() const { return outcome == Outcome::kWitness; }
  [[nodiscard]] bool empty() const { return outcome == Outcome::kEmpty; }
  [[nodiscard]] bool undecided() const { return outcome == Outcome::kUndecided; }

  /// Takes in one more alternative, and says whether it is a member.
  bool try_also(const Attempt& other) {
    if (other.found() || (empty() && other.undecided())) {
      *this = other;
    }
    return found();
  }
};

class Search {
 public:
  explicit Search(Formula& formula) : formula_(formula), interpreter_(formula, budget_) {}

  /// The entrance: `find` under a budget of its own.
  Attempt run(Literal goal, std::uint64_t steps);

  /// Throws BudgetSpent.
  Attempt find(Literal goal);
  /// Whether `find` has a member of the goal at hand.
  [[nodiscard]] bool knows_member(Literal goal) const;
  /// Appends distinct members until `values` has `count`. Empty if the set has fewer.
  Attempt find_several(Literal goal, std::size_t count, std::vector<Constant>& values);
  /// One member for each goal, no two of them equal.
  Attempt find_distinct(std::span<const Literal> goals, std::vector<Constant>& values);

  Attempt undecided(Doubt doubt);
  [[nodiscard]] const Doubt& doubt(const Attempt& attempt) const { return doubts_[attempt.doubt]; }

  Formula& formula() { return formula_; }
  Constants& constants() { return formula_.constants(); }
  Interpreter& interpreter() { return interpreter_; }
  Budget& budget() { return budget_; }
  Marks& marks() { return marks_; }

 private:
  enum class State : std::uint8_t { kNew, kAssumedEmpty, kPutOff, kSettled };

  struct Entry {
    State state = State::kNew;
    Outcome outcome = Outcome::kEmpty;
    /// The witness, the doubt, or the serial number of the oldest open goal that is relied on.
    std::uint32_t detail = 0;
  };

  bool are_put_off_goals_empty();
  Attempt search_kinds(Literal goal);
  void close_assumptions(std::size_t first, State state);

  Formula& formula_;
  Budget budget_;
  Interpreter interpreter_;
  Marks marks_;
  std::vector<Entry> entries_;  ///< By literal code.
  std::vector<Literal> assumed_;
  std::vector<Literal> put_off_;
  std::vector<Doubt> doubts_;
  std::uint32_t serial_ = 0;
  std::uint32_t oldest_relied_on_ = UINT32_MAX;
  unsigned depth_ = 0;
};

}  // namespace semproof::compare
