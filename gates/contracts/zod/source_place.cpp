#include "gates/contracts/zod/source_place.h"

#include <algorithm>
#include <span>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::contracts::zod {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// The first whole `word` from `start` on, for which `fits` accepts what precedes and follows.
template <typename Fits>
std::size_t find_word(std::string_view text, std::string_view word, std::size_t start, Fits fits) {
  for (std::size_t at = text.find(word, start); at != kNowhere; at = text.find(word, at + 1)) {
    const std::string_view before = text.substr(0, at);
    const std::string_view after = text.substr(at + word.size());
    if ((before.empty() || !is_word_character(before.back())) &&
        (after.empty() || !is_word_character(after.front())) && fits(before, after)) {
      return at;
    }
  }
  return kNowhere;
}

}  // namespace

Position place_in_source(std::string_view text, std::string_view declared,
                         const std::vector<std::string>& properties) {
  // "schemas.user" is the property `user` of the constant `schemas`.
  std::vector<std::string_view> names = split(declared, '.');
  append(names, properties);
  std::size_t at = find_word(text, names.front(), 0, [](std::string_view before, std::string_view) {
    return before.ends_with("const ") || before.ends_with("let ") || before.ends_with("var ") ||
           before.ends_with("export ") || before.ends_with("exports.");
  });
  if (at == kNowhere) {
    return {};
  }
  text = text.substr(0, std::min(text.find("\nexport ", at), text.find("\nconst ", at)));
  for (const std::string_view property : std::span(names).subspan(1)) {
    const std::size_t key =
        find_word(text, property, at + 1, [](std::string_view, std::string_view after) {
          return trim_start(after, "\"'").starts_with(':');
        });
    if (key == kNowhere) {
      break;
    }
    at = key;
  }
  const std::string_view before = text.substr(0, at);
  const std::size_t lines = count_of(before, [](char letter) { return letter == '\n'; });
  const std::size_t column = count_code_points(before.substr(before.rfind('\n') + 1));
  return {static_cast<std::uint32_t>(lines + 1), static_cast<std::uint32_t>(column + 1)};
}

}  // namespace semproof::contracts::zod
