#include "validator/finding/grades.h"

#include <array>
#include <cstddef>

namespace semproof {
namespace {

template <std::size_t Size>
using Words = std::array<std::string_view, Size>;

// Each list is in the order of its enumeration.
constexpr Words<3> kSeverities{"note", "warning", "error"};
constexpr Words<4> kLevels{"none", "patch", "minor", "major"};
constexpr Words<6> kEffects{"narrowing", "widening", "semantic",
                            "restored",  "cosmetic", "undecided"};
constexpr Words<3> kRoles{"input", "output", "both"};

template <typename Grade, std::size_t Size>
std::string_view word_for(const Words<Size>& words, Grade grade) {
  return words.at(static_cast<std::size_t>(grade));
}

template <typename Grade, std::size_t Size>
std::optional<Grade> grade_for(const Words<Size>& words, std::string_view word) {
  for (std::size_t index = 0; index < Size; ++index) {
    if (words[index] == word) {
      return static_cast<Grade>(index);
    }
  }
  return std::nullopt;
}

}  // namespace

std::string_view to_string(Severity severity) { return word_for(kSeverities, severity); }
std::string_view to_string(Level level) { return word_for(kLevels, level); }
std::string_view to_string(Effect effect) { return word_for(kEffects, effect); }
std::string_view to_string(Role role) { return word_for(kRoles, role); }

std::optional<Severity> parse_severity(std::string_view word) {
  return grade_for<Severity>(kSeverities, word);
}
std::optional<Level> parse_level(std::string_view word) { return grade_for<Level>(kLevels, word); }
std::optional<Effect> parse_effect(std::string_view word) {
  return grade_for<Effect>(kEffects, word);
}
std::optional<Role> parse_role(std::string_view word) { return grade_for<Role>(kRoles, word); }

}  // namespace semproof
