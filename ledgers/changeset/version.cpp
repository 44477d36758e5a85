#include "ledgers/changeset/version.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "validator/base/text.h"

namespace semproof::changeset {
namespace {

constexpr std::size_t kMaxDigits = 15;

bool is_numeric(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_identifier(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), [](char character) {
    return character == '-' || (is_word_character(character) && character != '_');
  });
}

std::strong_ordering compare_identifiers(const std::string& left, const std::string& right) {
  if (is_numeric(left) != is_numeric(right)) {
    return is_numeric(right) <=> is_numeric(left);
  }
  if (is_numeric(left) && left.size() != right.size()) {
    return left.size() <=> right.size();
  }
  return left <=> right;
}

}  // namespace

std::optional<std::uint64_t> parse_version_number(std::string_view text) {
  if (!is_numeric(text) || text.size() > kMaxDigits || (text.size() > 1 && text[0] == '0')) {
    return std::nullopt;
  }
  return std::stoull(std::string(text));
}

std::optional<Version> Version::parse(std::string_view text) {
  text = trim(text);
  consume(text, "v");
  text = text.substr(0, text.find('+'));
  const std::size_t dash = text.find('-');
  const std::vector<std::string_view> parts = split(text.substr(0, dash), ".");
  if (parts.size() != 3 || !std::all_of(parts.begin(), parts.end(), parse_version_number)) {
    return std::nullopt;
  }
  Version version{*parse_version_number(parts[0]), *parse_version_number(parts[1]),
                  *parse_version_number(parts[2])};
  if (dash != std::string_view::npos) {
    for (const std::string_view identifier : split(text.substr(dash + 1), ".")) {
      if (!is_identifier(identifier)) {
        return std::nullopt;
      }
      version.prerelease.emplace_back(identifier);
    }
  }
  return version;
}

std::optional<Version> Version::parse_loosely(std::string_view text) {
  for (const std::string_view padding : {"", ".0", ".0.0"}) {
    if (std::optional<Version> version = parse(fmt::format("{}{}", trim(text), padding))) {
      return version;
    }
  }
  return std::nullopt;
}

std::string Version::to_string() const {
  std::string text = fmt::format("{}.{}.{}", major, minor, patch);
  char separator = '-';
  for (const std::string& identifier : prerelease) {
    text += separator + identifier;
    separator = '.';
  }
  return text;
}

Version Version::bumped(Level level) const {
  const bool released = prerelease.empty();
  switch (level) {
    case Level::kMajor:
      return {released || minor != 0 || patch != 0 ? major + 1 : major, 0, 0};
    case Level::kMinor:
      return {major, released || patch != 0 ? minor + 1 : minor, 0};
    case Level::kPatch:
      return {major, minor, released ? patch + 1 : patch};
    case Level::kNone:
      break;
  }
  return *this;
}

std::strong_ordering operator<=>(const Version& left, const Version& right) {
  const auto numbers = [](const Version& version) {
    return std::tuple(version.major, version.minor, version.patch, version.prerelease.empty());
  };
  if (numbers(left) != numbers(right)) {
    return numbers(left) <=> numbers(right);
  }
  return std::lexicographical_compare_three_way(left.prerelease.begin(), left.prerelease.end(),
                                                right.prerelease.begin(), right.prerelease.end(),
                                                compare_identifiers);
}

Level level_between(const Version& before, const Version& after) {
  if (after <= before) {
    return Level::kNone;
  }
  for (const Level level : {Level::kMajor, Level::kMinor}) {
    if (Version{after.major, after.minor, after.patch} >= before.bumped(level)) {
      return level;
    }
  }
  return Level::kPatch;
}

}  // namespace semproof::changeset
