#include "validator/invariant/arithmetic.h"

#include <cmath>

namespace semproof::invariant {
namespace {

/// How many decimal places a quotient may have and stay exact.
constexpr std::int64_t kExactPlaces = 20;

Number whole_quotient(const Number& left, const Number& right) {
  if (right.is_zero()) {
    throw NoValue("it divides by zero");
  }
  return left.abs().floor_divide(right.abs()) * (left.sign() * right.sign());
}

Computed real_quotient(const Number& left, const Number& right) {
  const Number scaled = left * Number::power_of_ten(kExactPlaces);
  if (!right.is_zero() && scaled.is_multiple_of(right)) {
    return whole_quotient(scaled, right) * Number::power_of_ten(-kExactPlaces);
  }
  return left.to_double() / right.to_double();
}

double compute_rounded(double left, char sign, double right) {
  switch (sign) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
      return left / right;
    default:
      return right == 0 ? throw NoValue("it divides by zero") : std::fmod(left, right);
  }
}

}  // namespace

Computed compute(const Datum& left, char sign, const Datum& right) {
  if (left.is_rounded() || right.is_rounded()) {
    return compute_rounded(left.to_double(), sign, right.to_double());
  }
  const Number a = left.json().as_number();
  const Number b = right.json().as_number();
  switch (sign) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '%':
      return a - (whole_quotient(a, b) * b);
    default:
      return left.type() == Type::kInt && right.type() == Type::kInt ? whole_quotient(a, b)
                                                                     : real_quotient(a, b);
  }
}

Computed negate(const Datum& number) {
  return number.is_rounded() ? Computed(-number.to_double()) : -number.json().as_number();
}

Number truncate(const Datum& number) {
  const std::optional<Number> exact =
      number.is_rounded() ? Number::from_double(number.to_double()) : number.json().as_number();
  if (!exact) {
    throw NoValue(number.describe(0) + " is no whole number");
  }
  return exact->abs().floor() * exact->sign();
}

std::partial_ordering order_of(const Datum& left, const Datum& right) {
  if (left.is_rounded() || right.is_rounded()) {
    return left.to_double() <=> right.to_double();
  }
  if (left.is_number()) {
    return left.json().as_number() <=> right.json().as_number();
  }
  if (left.type() == Type::kBool) {
    return static_cast<int>(left.json().as_boolean()) <=>
           static_cast<int>(right.json().as_boolean());
  }
  return left.json().as_string() <=> right.json().as_string();
}

}  // namespace semproof::invariant
