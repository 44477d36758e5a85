// The operations of `Number` that may need long integers. Each tries 64 bits first.

#include <fmt/core.h>

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <stdexcept>

#include "validator/base/error.h"
#include "validator/document/number.h"
#include "validator/document/number_parts.h"

namespace semproof {
namespace {

namespace mp = boost::multiprecision;
using Integer = mp::number<mp::cpp_int_backend<>, mp::et_off>;

void check_length(std::int64_t digits) {
  if (digits > Number::kMaxArithmeticDigits) {
    throw NotMeasured({}, fmt::format("exact arithmetic on these numbers needs more than {} digits",
                                      Number::kMaxArithmeticDigits));
  }
}

// The signed count of units of 10^exponent; `exponent` must not be above that of `parts`.
Integer in_units(const NumberParts& parts, std::int64_t exponent) {
  if (parts.digits.empty()) {
    return 0;
  }
  check_length(parts.magnitude() - exponent);
  const Integer count = Integer(parts.digits) *
                        mp::pow(Integer(10), static_cast<unsigned>(parts.exponent - exponent));
  return parts.negative ? -count : count;
}

Number from_units(const Integer& count, std::int64_t exponent) {
  return NumberParts{.negative = count < 0, .digits = mp::abs(count).str(), .exponent = exponent}
      .to_number();
}

// Two numbers as counts of one unit.
struct Aligned {
  Integer left;
  Integer right;
  std::int64_t exponent;
};

Aligned align(const Number& left, const Number& right) {
  const NumberParts one = NumberParts::of(left);
  const NumberParts other = NumberParts::of(right);
  const std::int64_t unit = std::min(one.exponent, other.exponent);
  return {.left = in_units(one, unit), .right = in_units(other, unit), .exponent = unit};
}

// Piece by piece, so that a long dividend takes linear time.
Integer remainder(std::string_view digits, const Integer& divisor) {
  constexpr std::size_t kPiece = 18;
  Integer rest = 0;
  for (std::size_t at = 0; at < digits.size(); at += kPiece) {
    std::uint64_t piece = 0;
    std::uint64_t scale = 1;
    for (const char digit : digits.substr(at, kPiece)) {
      piece = (piece * 10) + static_cast<std::uint64_t>(digit - '0');
      scale *= 10;
    }
    rest = (rest * scale + piece) % divisor;
  }
  return rest;
}

}  // namespace

bool Number::is_multiple_of(const Number& divisor) const {
  if (is_zero() || divisor.is_zero()) {
    return is_zero();
  }
  if (!digits_ && !divisor.digits_ && divisor.coefficient_ > 0 && exponent_ >= divisor.exponent_) {
    const Number units = NumberParts::scaled(coefficient_, exponent_ - divisor.exponent_);
    if (const std::optional<std::int64_t> count = units.to_int64()) {
      return *count % divisor.coefficient_ == 0;
    }
  }
  const NumberParts dividend = NumberParts::of(*this);
  NumberParts step = NumberParts::of(divisor);
  if (dividend.exponent < step.exponent) {
    return false;  // Its last digit is not zero, and stands further right than any multiple's.
  }
  step.negative = false;
  const Integer modulus = in_units(step, step.exponent);
  // More zeros than the modulus has bits add no factor of 2 or 5 that it could still need.
  const auto zeros = static_cast<std::size_t>(
      std::min<std::int64_t>(dividend.exponent - step.exponent, mp::msb(modulus) + 1));
  return remainder(dividend.digits + std::string(zeros, '0'), modulus) == 0;
}

Number Number::floor_divide(const Number& divisor) const {
  if (divisor.is_zero()) {
    throw std::logic_error("a number was divided by zero");
  }
  const std::int64_t rounding = sign() * divisor.sign() < 0 ? -1 : 0;
  if (abs() < divisor.abs()) {
    return rounding;
  }
  const Aligned pair = align(*this, divisor);
  const bool exact = pair.left % pair.right == 0;
  return from_units((pair.left / pair.right) + (exact ? 0 : rounding), 0);
}

Number Number::lcm(const Number& left, const Number& right) {
  if (left.is_multiple_of(right)) {
    return left.abs();
  }
  if (right.is_multiple_of(left)) {
    return right.abs();
  }
  const Aligned pair = align(left.abs(), right.abs());
  return from_units(pair.left / mp::gcd(pair.left, pair.right) * pair.right, pair.exponent);
}

Number operator+(const Number& left, const Number& right) {
  std::int64_t sum = 0;
  if (!left.digits_ && !right.digits_ && left.exponent_ == right.exponent_ &&
      !__builtin_add_overflow(left.coefficient_, right.coefficient_, &sum)) {
    return NumberParts::scaled(sum, left.exponent_);
  }
  if (left.is_zero() || right.is_zero()) {
    return left.is_zero() ? right : left;
  }
  const Aligned pair = align(left, right);
  return from_units(pair.left + pair.right, pair.exponent);
}

Number operator-(const Number& left, const Number& right) { return left + -right; }

Number operator*(const Number& left, const Number& right) {
  std::int64_t product = 0;
  if (!left.digits_ && !right.digits_ &&
      !__builtin_mul_overflow(left.coefficient_, right.coefficient_, &product)) {
    return NumberParts::scaled(product, left.exponent_ + right.exponent_);
  }
  const NumberParts one = NumberParts::of(left);
  const NumberParts other = NumberParts::of(right);
  return from_units(in_units(one, one.exponent) * in_units(other, other.exponent),
                    one.exponent + other.exponent);
}

}  // namespace semproof
