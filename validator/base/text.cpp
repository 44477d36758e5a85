#include "validator/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <span>

namespace semproof {

std::string_view trim_start(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

std::string_view trim(std::string_view text, std::string_view characters) {
  text = trim_start(text, characters);
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) {
    return false;
  }
  text.remove_prefix(prefix.size());
  return true;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  pieces.push_back(text);
  return pieces;
}

std::vector<std::string_view> words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> found;
  for (text = trim_start(text, separators); !text.empty(); text = trim_start(text, separators)) {
    found.push_back(text.substr(0, text.find_first_of(separators)));
    text.remove_prefix(found.back().size());
  }
  return found;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> found = split(text, "\n");
  if (found.back().empty()) {
    found.pop_back();
  }
  for (std::string_view& line : found) {
    if (line.ends_with('\r')) {
      line.remove_suffix(1);
    }
  }
  return found;
}

std::string list_in_words(const std::vector<std::string>& texts, std::size_t limit) {
  if (texts.size() < 2) {
    return join(texts, "");
  }
  const std::size_t leading = std::min(texts.size() - 1, limit);
  const std::size_t rest = texts.size() - leading;
  return join(std::span(texts).first(leading), ", ") + " and " +
         (rest == 1 ? texts.back() : std::to_string(rest) + " more");
}

std::string counted(std::size_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) {
    return fmt::format("1 {}", noun);
  }
  return plural.empty() ? fmt::format("{} {}s", count, noun) : fmt::format("{} {}", count, plural);
}

std::string ticked(std::string_view name) { return "`" + std::string(name) + "`"; }

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  return join(split(text, from), to);
}

std::string percent_encode(std::string_view text, std::string_view kept) {
  std::string encoded;
  for (const char byte : text) {
    if ((is_word_character(byte) && byte != '_') || contains(kept, {&byte, 1})) {
      encoded += byte;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
  }
  return encoded;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t number = 0;
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && stop == text.end() ? std::optional(number) : std::nullopt;
}

bool is_word_character(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         (character >= '0' && character <= '9') || character == '_';
}

}  // namespace semproof
