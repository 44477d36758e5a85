#include "validator/fast/value_checks.h"

#include <cmath>

#include "validator/base/sequence.h"
#include "validator/base/utf8.h"
#include "validator/evaluate/evaluate.h"
#include "validator/fast/values.h"

namespace semproof::fast {
namespace {

/// Below this, every integer is a double.
constexpr double kExactIntegers = 9007199254740992.0;

}  // namespace

bool ValueChecks::is_listed_string(const Plan& plan, Token token) const {
  return plan.listed_strings.find(tape_.text(token)) != nullptr;
}

bool ValueChecks::check_string(const Plan& plan, std::string_view text) {
  if (plan.lists_values && plan.listed_strings.find(text) == nullptr) {
    return false;
  }
  if (const schema::StringKeywords* limits = plan.keywords->string) {
    // A code point has one to four bytes.
    if ((text.size() + 3) / 4 < limits->min_length || text.size() > limits->max_length) {
      const std::size_t length = count_code_points(text);
      if (length < limits->min_length || length > limits->max_length) {
        return false;
      }
    }
    if (limits->pattern != nullptr && !matches(*limits->pattern, text)) {
      return false;
    }
  }
  return plan.format == nullptr || plan.format(text) || give_up();
}

/// Rounding keeps order, so doubles settle everything but a tie.
bool ValueChecks::check_number(const Plan& plan, Token token) {
  const char tag = Tape::tag(token);
  const double value = tag == 'd' ? Tape::real(token) : static_cast<double>(Tape::integer(token));
  if (tag == 'u') {
    return ask_evaluator(plan, token);
  }
  if (tag == 'd' && (plan.possible & schema::kNumberType) != schema::kNumberType) {
    return value == std::floor(value) && ask_evaluator(plan, token);
  }
  for (const Bound& bound : plan.bounds) {
    int order = value < bound.nearest ? -1 : static_cast<int>(value > bound.nearest);
    if (order == 0 && (tag == 'd' || !bound.is_integer || std::abs(value) >= kExactIntegers)) {
      const std::optional<Number> exact = exact_number(tape_, token);
      order = exact ? Number::compare(*exact, bound.exact->as_number()) : int{give_up()};
    }
    if (order == 0 ? bound.exclusive : (order < 0) == bound.is_minimum) {
      return false;
    }
  }
  const schema::NumberKeywords* limits = plan.keywords->number;
  if (limits == nullptr || limits->multiple_of == nullptr) {
    return true;
  }
  const std::optional<Number> exact = exact_number(tape_, token);
  return exact ? exact->is_multiple_of(limits->multiple_of->as_number()) : give_up();
}

bool ValueChecks::equals_listed(const Plan& plan, Token token) {
  const char tag = Tape::tag(token);
  if (tag == 't' || tag == 'f' || tag == 'n') {
    return any_of(plan.listed_others, [tag](const Value* value) {
      return tag == 'n' ? value->is_null()
                        : value->is_boolean() && value->as_boolean() == (tag == 't');
    });
  }
  if (tag == 'l') {
    return holds(plan.listed_integers, Tape::integer(token));
  }
  const std::optional<Value> found = exact_value(tape_, token);
  return found ? any_of(plan.listed_others, [&](const Value* value) { return *value == *found; })
               : give_up();
}

bool ValueChecks::ask_evaluator(const Plan& plan, Token token) {
  const std::optional<Value> value = exact_value(tape_, token);
  if (!value) {
    return give_up();
  }
  const evaluate::Validity validity = evaluate::validate(*plan.node, *value);
  if (validity == evaluate::Validity::kNotMeasured ||
      (check_formats_ &&
       validity != evaluate::validate(*plan.node, *value, {.assert_formats = true}))) {
    return give_up();
  }
  return validity == evaluate::Validity::kValid;
}

}  // namespace semproof::fast
