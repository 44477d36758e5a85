#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace semproof {

inline constexpr std::string_view kBlanks = " \t";
inline constexpr std::string_view kWhitespace = " \t\r\n\f\v";

std::string_view trim_start(std::string_view text, std::string_view characters = kWhitespace);
std::string_view trim(std::string_view text, std::string_view characters = kWhitespace);

/// Drops `prefix` if `text` starts with it, and says whether it did.
bool consume(std::string_view& text, std::string_view prefix);

/// Every piece between separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, std::string_view separator);
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  return split(text, std::string_view(&separator, 1));
}
/// The non-empty runs of characters that are not separators.
std::vector<std::string_view> words(std::string_view text,
                                    std::string_view separators = kWhitespace);
/// Without their endings, LF or CRLF. A final ending starts no line, so "" has none.
std::vector<std::string_view> split_lines(std::string_view text);

template <typename Texts>
std::string join(const Texts& texts, std::string_view separator) {
  std::string joined;
  std::string_view before;
  for (const auto& text : texts) {
    joined.append(before).append(text);
    before = separator;
  }
  return joined;
}

/// "a, b and c"; past `limit` texts, "a, b and 7 more".
std::string list_in_words(const std::vector<std::string>& texts, std::size_t limit = 6);
/// "1 file", "2 files". Give `plural` where adding an s is wrong.
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});
/// A name as messages show it, between backticks.
std::string ticked(std::string_view name);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Writes each byte as `%XX`, except ASCII letters, digits and the characters of `kept`.
std::string percent_encode(std::string_view text, std::string_view kept = "-._~");

/// A whole decimal number, and nothing else.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// An ASCII letter, a digit or `_`.
bool is_word_character(char character);

}  // namespace semproof
