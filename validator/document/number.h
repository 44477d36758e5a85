#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace semproof {

/// An exact decimal of any length. Copies are cheap, and 18 digits need no allocation.
///
/// Comparing, hashing, rounding and `is_multiple_of` never spell an exponent out, so `1e999999999`
/// costs what `1` does. An operation whose result would need more than `kMaxArithmeticDigits`
/// digits throws `NotMeasured`.
class Number {
 public:
  static constexpr std::int64_t kMaxExponent = 999'999'999;  ///< As written, of either sign.
  static constexpr std::int64_t kMaxArithmeticDigits = 100'000;

  Number() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): integers convert without loss.
  Number(std::int64_t value) : coefficient_(value) {}

  /// Reads JSON's grammar. Nothing for other text, or for an exponent past `kMaxExponent`.
  static std::optional<Number> parse(std::string_view text);
  /// For text that is known to follow the grammar, such as `Value::number_text`.
  static Number from_valid_text(std::string_view text);
  /// The shortest decimal that rounds to `value`. Nothing for an infinity or a NaN.
  static std::optional<Number> from_double(double value);
  static Number power_of_ten(std::int64_t exponent);

  /// One spelling per value, in JSON's grammar: `100`, `0.25`, `1e+40`, `1.5e-30`.
  [[nodiscard]] std::string to_string() const;
  /// Nothing unless this is an integer in range.
  [[nodiscard]] std::optional<std::int64_t> to_int64() const {
    return exponent_ == 0 && !digits_ ? std::optional(coefficient_) : std::nullopt;
  }
  /// The nearest double; infinite or zero when out of range.
  [[nodiscard]] double to_double() const;
  /// Equal numbers hash alike, on every machine.
  [[nodiscard]] std::uint64_t hash() const;

  [[nodiscard]] int sign() const { return coefficient_ < 0 ? -1 : static_cast<int>(!is_zero()); }
  [[nodiscard]] bool is_zero() const { return coefficient_ == 0; }
  [[nodiscard]] bool is_integer() const { return exponent_ >= 0; }
  /// Whether some integer times `divisor` gives this. Only zero is a multiple of zero.
  [[nodiscard]] bool is_multiple_of(const Number& divisor) const;

  [[nodiscard]] Number abs() const;
  [[nodiscard]] Number floor() const;
  /// The greatest integer not above `*this / divisor`. `divisor` must not be zero.
  [[nodiscard]] Number floor_divide(const Number& divisor) const;
  /// The least positive common multiple (0.6 for 0.2 and 0.3); zero if either is zero.
  static Number lcm(const Number& left, const Number& right);

  Number operator-() const;
  friend Number operator+(const Number& left, const Number& right);
  friend Number operator-(const Number& left, const Number& right);
  friend Number operator*(const Number& left, const Number& right);

  /// Negative, zero or positive, as `left` is below, at or above `right`.
  static int compare(const Number& left, const Number& right);
  friend std::strong_ordering operator<=>(const Number& left, const Number& right) {
    if (left.exponent_ == right.exponent_ && !left.digits_ && !right.digits_) {
      return left.coefficient_ <=> right.coefficient_;
    }
    return compare(left, right) <=> 0;
  }
  friend bool operator==(const Number& left, const Number& right) {
    return std::is_eq(left <=> right);
  }

 private:
  friend struct NumberParts;

  // The value is coefficient * 10^exponent, in one form only: an integer that fits has exponent 0,
  // and any other coefficient ends in a non-zero digit.
  std::int64_t coefficient_ = 0;  ///< Only the sign, when `digits_` is set.
  std::int64_t exponent_ = 0;
  std::shared_ptr<const std::string> digits_;  ///< A coefficient too long for 64 bits.
};

}  // namespace semproof
