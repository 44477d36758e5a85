#pragma once

#include <compare>
#include <cstdint>
#include <initializer_list>
#include <vector>

namespace semproof::unicode {

inline constexpr char32_t kLastCodePoint = 0x10FFFF;
inline constexpr char32_t kAsciiSize = 0x80;
inline constexpr char32_t kFirstHighSurrogate = 0xD800;
inline constexpr char32_t kFirstLowSurrogate = 0xDC00;
inline constexpr char32_t kLastSurrogate = 0xDFFF;

constexpr bool is_high_surrogate(char32_t c) {
  return c >= kFirstHighSurrogate && c < kFirstLowSurrogate;
}
constexpr bool is_low_surrogate(char32_t c) {
  return c >= kFirstLowSurrogate && c <= kLastSurrogate;
}

/// Both ends are included.
struct CharRange {
  char32_t first;
  char32_t last;

  friend auto operator<=>(const CharRange&, const CharRange&) = default;
};

/// A set of code points, held as sorted ranges that neither overlap nor touch.
class CharSet {
 public:
  CharSet() = default;
  /// The ranges may come in any order and overlap.
  explicit CharSet(std::vector<CharRange> ranges);
  CharSet(std::initializer_list<CharRange> ranges) : CharSet(std::vector<CharRange>(ranges)) {}

  static CharSet of(char32_t code_point) { return {CharRange{code_point, code_point}}; }
  static CharSet all() { return {CharRange{0, kLastCodePoint}}; }

  [[nodiscard]] const std::vector<CharRange>& ranges() const { return ranges_; }
  [[nodiscard]] bool empty() const { return ranges_.empty(); }
  [[nodiscard]] std::uint32_t size() const;
  [[nodiscard]] bool contains(char32_t code_point) const;

  [[nodiscard]] CharSet complement() const;
  [[nodiscard]] CharSet operator|(const CharSet& other) const;
  [[nodiscard]] CharSet operator&(const CharSet& other) const;

  friend bool operator==(const CharSet&, const CharSet&) = default;

 private:
  std::vector<CharRange> ranges_;
};

}  // namespace semproof::unicode
