#include "validator/document/number.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <limits>

#include "validator/base/hash.h"
#include "validator/document/number_parts.h"

namespace semproof {
namespace {

constexpr std::size_t kSafeDigits = 18;   // Any number of this many digits fits in 64 bits.
constexpr std::int64_t kPlainZeros = 20;  // `to_string` uses an exponent rather than write more.

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

bool is_exponent_mark(char byte) { return byte == 'e' || byte == 'E'; }

std::size_t skip_digits(std::string_view text, std::size_t at) {
  while (at < text.size() && is_digit(text[at])) {
    ++at;
  }
  return at;
}

// Saturates far past `kMaxExponent`, so that sums of exponents cannot overflow.
std::int64_t written_exponent(std::string_view number) {
  constexpr std::int64_t kSaturated = 100'000'000'000'000'000;
  const auto* at = std::find_if(number.begin(), number.end(), is_exponent_mark);
  std::int64_t value = 0;
  bool negative = false;
  for (; at != number.end(); ++at) {
    negative = negative || *at == '-';
    if (is_digit(*at)) {
      value = std::min((value * 10) + (*at - '0'), kSaturated);
    }
  }
  return negative ? -value : value;
}

std::optional<std::int64_t> scale_up(std::int64_t coefficient, std::int64_t places) {
  for (; places > 0 && coefficient != 0; --places) {
    if (__builtin_mul_overflow(coefficient, 10, &coefficient)) {
      return std::nullopt;
    }
  }
  return coefficient;
}

NumberParts spell_out(std::string_view text) {
  NumberParts parts{
      .negative = text.starts_with('-'), .digits = {}, .exponent = written_exponent(text)};
  bool in_fraction = false;
  for (const char byte : text) {
    if (is_exponent_mark(byte)) {
      break;
    }
    if (is_digit(byte)) {
      parts.digits += byte;
      parts.exponent -= in_fraction ? 1 : 0;
    }
    in_fraction = in_fraction || byte == '.';
  }
  return parts;
}

template <typename Comparable>
int order(const Comparable& left, const Comparable& right) {
  return left < right ? -1 : static_cast<int>(right < left);
}

}  // namespace

std::size_t number_length(std::string_view text) {
  const std::size_t start = text.starts_with('-') ? 1 : 0;
  if (start == text.size() || !is_digit(text[start])) {
    return 0;
  }
  std::size_t end = text[start] == '0' ? start + 1 : skip_digits(text, start);
  if (end + 1 < text.size() && text[end] == '.' && is_digit(text[end + 1])) {
    end = skip_digits(text, end + 1);
  }
  if (end + 1 < text.size() && is_exponent_mark(text[end])) {
    const std::size_t first = end + (text[end + 1] == '+' || text[end + 1] == '-' ? 2 : 1);
    const std::size_t last = skip_digits(text, first);
    end = last > first ? last : end;
  }
  return end;
}

bool exponent_in_range(std::string_view number) {
  constexpr std::size_t kShortestOutOfRange = std::string_view("1e1000000000").size();
  return number.size() < kShortestOutOfRange ||
         std::abs(written_exponent(number)) <= Number::kMaxExponent;
}

NumberParts NumberParts::of(const Number& number) {
  NumberParts parts{.negative = number.sign() < 0, .digits = {}, .exponent = number.exponent_};
  if (number.digits_) {
    parts.digits = *number.digits_;
  } else if (!number.is_zero()) {
    parts.digits = std::to_string(number.coefficient_).substr(parts.negative ? 1 : 0);
    for (; parts.digits.back() == '0'; ++parts.exponent) {
      parts.digits.pop_back();
    }
  }
  return parts;
}

Number NumberParts::scaled(std::int64_t coefficient, std::int64_t exponent) {
  if (coefficient == 0 || exponent == 0) {
    return coefficient;
  }
  for (; coefficient % 10 == 0; ++exponent) {
    coefficient /= 10;
  }
  if (exponent > 0) {
    if (const std::optional<std::int64_t> whole = scale_up(coefficient, exponent)) {
      return *whole;
    }
  }
  Number number(coefficient);
  number.exponent_ = exponent;
  return number;
}

Number NumberParts::to_number() const {
  const std::size_t first = digits.find_first_not_of('0');
  if (first == std::string::npos) {
    return {};
  }
  const std::size_t end = digits.find_last_not_of('0') + 1;
  const std::int64_t scale = exponent + static_cast<std::int64_t>(digits.size() - end);
  std::string significant = digits.substr(first, end - first);
  if (significant.size() <= kSafeDigits + 1) {
    const std::string text = (negative ? "-" : "") + significant;
    std::int64_t coefficient = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), coefficient).ec == std::errc()) {
      return scaled(coefficient, scale);
    }
  }
  Number number(negative ? -1 : 1);
  number.exponent_ = scale;
  number.digits_ = std::make_shared<const std::string>(std::move(significant));
  return number;
}

std::optional<Number> Number::parse(std::string_view text) {
  if (text.empty() || number_length(text) != text.size() || !exponent_in_range(text)) {
    return std::nullopt;
  }
  return from_valid_text(text);
}

Number Number::from_valid_text(std::string_view text) {
  if (text.size() > kSafeDigits) {
    return spell_out(text).to_number();
  }
  std::int64_t coefficient = 0;
  std::int64_t exponent = 0;
  std::int64_t step = 0;
  for (const char byte : text) {
    if (is_digit(byte)) {
      coefficient = (coefficient * 10) + (byte - '0');
      exponent += step;
    } else if (byte == '.') {
      step = -1;
    } else if (is_exponent_mark(byte)) {
      exponent += written_exponent(text);
      break;
    }
  }
  return NumberParts::scaled(text.starts_with('-') ? -coefficient : coefficient, exponent);
}

std::optional<Number> Number::from_double(double value) { return parse(fmt::format("{}", value)); }

Number Number::power_of_ten(std::int64_t exponent) { return NumberParts::scaled(1, exponent); }

std::string Number::to_string() const {
  if (exponent_ == 0 && !digits_) {
    return std::to_string(coefficient_);
  }
  NumberParts parts = NumberParts::of(*this);
  const std::int64_t magnitude = parts.magnitude();
  std::string& text = parts.digits;
  if (parts.exponent > kPlainZeros || magnitude < -kPlainZeros) {
    text.insert(1, text.size() > 1 ? "." : "");
    text += fmt::format("e{:+}", magnitude - 1);
  } else if (parts.exponent >= 0) {
    text.append(static_cast<std::size_t>(parts.exponent), '0');
  } else if (magnitude > 0) {
    text.insert(static_cast<std::size_t>(magnitude), 1, '.');
  } else {
    text = "0." + std::string(static_cast<std::size_t>(-magnitude), '0') + text;
  }
  return parts.negative ? '-' + text : text;
}

double Number::to_double() const {
  if (exponent_ == 0 && !digits_) {
    return static_cast<double>(coefficient_);
  }
  // Without a decimal point, the locale cannot change how this is read.
  const NumberParts parts = NumberParts::of(*this);
  const std::string text = fmt::format("{}e{}", parts.digits, parts.exponent);
  return sign() * std::strtod(text.c_str(), nullptr);
}

std::uint64_t Number::hash() const {
  const std::uint64_t head =
      hash_combine(static_cast<std::uint64_t>(coefficient_), static_cast<std::uint64_t>(exponent_));
  return digits_ ? hash_combine(head, hash_bytes(*digits_)) : head;
}

int Number::compare(const Number& left, const Number& right) {
  if (left.sign() != right.sign() || left.is_zero()) {
    return order(left.sign(), right.sign());
  }
  if (!left.digits_ && !right.digits_) {
    // Only one side is scaled; if that overflows, it is the one further from zero.
    const auto scaled_left = scale_up(left.coefficient_, left.exponent_ - right.exponent_);
    const auto scaled_right = scale_up(right.coefficient_, right.exponent_ - left.exponent_);
    if (scaled_left && scaled_right) {
      return order(*scaled_left, *scaled_right);
    }
    return scaled_left ? -left.sign() : left.sign();
  }
  const NumberParts one = NumberParts::of(left);
  const NumberParts other = NumberParts::of(right);
  const int by_magnitude = order(one.magnitude(), other.magnitude());
  return left.sign() * (by_magnitude != 0 ? by_magnitude : order(one.digits, other.digits));
}

Number Number::operator-() const {
  if (!digits_ && coefficient_ != std::numeric_limits<std::int64_t>::min()) {
    return NumberParts::scaled(-coefficient_, exponent_);
  }
  NumberParts parts = NumberParts::of(*this);
  parts.negative = !parts.negative;
  return parts.to_number();
}

Number Number::abs() const { return sign() < 0 ? -*this : *this; }

Number Number::floor() const {
  if (is_integer()) {
    return *this;
  }
  NumberParts parts = NumberParts::of(*this);
  parts.digits.resize(static_cast<std::size_t>(std::max<std::int64_t>(parts.magnitude(), 0)));
  parts.exponent = 0;
  return parts.negative ? parts.to_number() - 1 : parts.to_number();
}

}  // namespace semproof
