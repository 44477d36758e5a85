#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

namespace semproof::regex {

enum class Match : std::uint8_t {
  kNo,
  kYes,
  /// Nothing is known: the match limit ran out, or the pattern is not valid.
  kExhausted,
};

class Matcher;
struct Syntax;

/// An ECMA-262 regular expression as JSON Schema reads it: unanchored, without flags, over code
/// points. Making one only stores the source; it is parsed and compiled when first needed. Every
/// const member is safe to call from many threads.
class Pattern {
 public:
  explicit Pattern(std::string source);
  Pattern(const Pattern& other);
  Pattern(Pattern&& other) noexcept;
  Pattern& operator=(const Pattern& other);
  Pattern& operator=(Pattern&& other) noexcept;
  ~Pattern();

  [[nodiscard]] const std::string& source() const { return source_; }

  /// Whether some part of the UTF-8 `text` matches.
  [[nodiscard]] Match matches(std::string_view text) const;

  /// Whether Unicode mode or, failing that, Annex B accepts the source within the size limits.
  /// Parses, but does not compile.
  [[nodiscard]] bool valid() const;
  /// Whether only Annex B, the legacy grammar of web browsers, accepts the source.
  [[nodiscard]] bool needs_annex_b() const;
  /// Why the source is not valid, or why it needs Annex B, such as "unterminated group at
  /// character 4". Empty when Unicode mode accepts it.
  [[nodiscard]] const std::string& problem() const;

  /// The parsed form, for this library's engines.
  [[nodiscard]] const Syntax& syntax() const;

 private:
  [[nodiscard]] const Matcher& compile() const;
  void forget();

  std::string source_;
  mutable std::atomic<const Syntax*> syntax_ = nullptr;
  mutable std::atomic<const Matcher*> matcher_ = nullptr;
};

}  // namespace semproof::regex
