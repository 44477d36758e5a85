#pragma once

// Private to this folder.

#include <cstdint>
#include <string_view>

#include "validator/fast/plan.h"
#include "validator/regex/pattern.h"

namespace semproof::fast {

/// The keywords that judge a value as a whole, and the state of one document's screening. A check
/// that cannot tell gives up: it returns false, and the screening ends as unsure.
class ValueChecks {
 protected:
  explicit ValueChecks(bool check_formats) : check_formats_(check_formats) {}

  void start(const Tape& tape) {
    tape_ = tape;
    unsure_ = false;
    steps_left_ = kStepsPerByte * (tape.source.size() + 100);
  }
  [[nodiscard]] const Tape& tape() const { return tape_; }
  [[nodiscard]] bool is_unsure() const { return unsure_; }

  bool give_up() {
    unsure_ = true;
    steps_left_ = 0;
    return false;
  }
  bool spend() { return steps_left_ > 0 ? --steps_left_ > 0 || give_up() : give_up(); }

  bool matches(const regex::Pattern& pattern, std::string_view text) {
    const regex::Match match = pattern.matches(text);
    return match == regex::Match::kExhausted ? give_up() : match == regex::Match::kYes;
  }
  bool is_listed(const Plan& plan, Token token) {
    return !plan.lists_values || (!plan.listed_others.empty() && equals_listed(plan, token));
  }
  [[nodiscard]] bool is_listed_string(const Plan& plan, Token token) const;
  bool check_string(const Plan& plan, std::string_view text);
  bool check_number(const Plan& plan, Token token);
  /// For a plan that has `integers`.
  bool check_integer(const Plan& plan, Token token) {
    const std::int64_t value = Tape::integer(token);
    return Tape::tag(token) == 'l'
               ? value >= plan.integers->least && value <= plan.integers->greatest
               : check_number(plan, token);
  }
  bool ask_evaluator(const Plan& plan, Token token);

 private:
  /// Shared subschemas can take exponential time, which the exact evaluator knows how to avoid.
  static constexpr std::uint64_t kStepsPerByte = 200;

  bool equals_listed(const Plan& plan, Token token);

  Tape tape_;
  bool check_formats_;
  bool unsure_ = false;
  std::uint64_t steps_left_ = 0;
};

}  // namespace semproof::fast
