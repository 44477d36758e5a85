#include "ledgers/changeset/range.h"

#include <algorithm>
#include <array>

#include "validator/base/text.h"

namespace semproof::changeset {
namespace {

using Bound = Range::Bound;
using Relation = Range::Relation;

/// A version of which only the first `known` numbers were written; the others are zero.
struct Partial {
  Version version;
  std::size_t known = 0;

  /// The first release that differs from this one within its first `count` numbers.
  [[nodiscard]] Version past(std::size_t count) const {
    constexpr std::array kLevels{Level::kMajor, Level::kMinor, Level::kPatch};
    return Version{version.major, version.minor, version.patch}.bumped(kLevels.at(count - 1));
  }
};

std::optional<Partial> parse_partial(std::string_view text) {
  text = trim_start(text, "v=");
  if (const std::optional<Version> whole = Version::parse(text)) {
    return Partial{*whole, 3};
  }
  const std::vector<std::string_view> parts = split(text, ".");
  if (parts.size() > 3) {
    return std::nullopt;
  }
  std::array<std::uint64_t, 3> numbers{};
  std::size_t known = 0;
  bool open = false;
  for (const std::string_view part : parts) {
    const std::optional<std::uint64_t> number = parse_version_number(part);
    if (!number && part != "x" && part != "X" && part != "*") {
      return std::nullopt;
    }
    open = open || !number;
    if (!open) {
      numbers.at(known++) = *number;
    }
  }
  return Partial{{numbers[0], numbers[1], numbers[2]}, known};
}

/// Below a release and all of its prereleases.
Bound below(Version release) {
  release.prerelease = {"0"};
  return {Relation::kBelow, std::move(release)};
}

/// A caret holds everything up to the first number that is not zero.
std::size_t held_by_caret(const Partial& partial) {
  const std::size_t first = partial.version.major != 0 ? 1 : partial.version.minor != 0 ? 2 : 3;
  return std::min(first, partial.known);
}

void add_bounds(std::string_view sign, const Partial& partial, std::vector<Bound>& bounds) {
  const bool whole = partial.known == 3;
  if (partial.known == 0) {
    if (sign == "<" || sign == ">") {
      bounds.push_back(below({}));
    }
  } else if (sign == "<") {
    bounds.push_back(whole ? Bound{Relation::kBelow, partial.version} : below(partial.version));
  } else if (sign == ">") {
    bounds.push_back(whole ? Bound{Relation::kAbove, partial.version}
                           : Bound{Relation::kAtLeast, partial.past(partial.known)});
  } else if (sign == "<=") {
    bounds.push_back(whole ? Bound{Relation::kAtMost, partial.version}
                           : below(partial.past(partial.known)));
  } else {
    bounds.push_back({Relation::kAtLeast, partial.version});
    if (sign == "^") {
      bounds.push_back(below(partial.past(held_by_caret(partial))));
    } else if (sign.starts_with('~')) {
      bounds.push_back(below(partial.past(std::min<std::size_t>(partial.known, 2))));
    } else if (sign != ">=") {
      add_bounds("<=", partial, bounds);
    }
  }
}

std::string_view take_sign(std::string_view& word) {
  for (const std::string_view sign : {"<=", ">=", "~>", "<", ">", "~", "^", "="}) {
    if (consume(word, sign)) {
      return sign;
    }
  }
  return {};
}

std::optional<std::vector<Bound>> parse_alternative(std::string_view text) {
  std::vector<std::string_view> terms = words(text);
  if (terms.size() == 3 && terms[1] == "-") {
    terms = {">=", terms[0], "<=", terms[2]};
  }
  std::vector<Bound> bounds;
  for (std::size_t index = 0; index < terms.size(); ++index) {
    std::string_view word = terms[index];
    const std::string_view sign = take_sign(word);
    if (word.empty() && index + 1 < terms.size()) {
      word = terms[++index];
    }
    const std::optional<Partial> partial = parse_partial(word);
    if (!partial) {
      return std::nullopt;
    }
    add_bounds(sign, *partial, bounds);
  }
  // npm reads `>=0.0.0` as `*`.
  std::erase_if(bounds, [](const Bound& bound) {
    return bound.relation == Relation::kAtLeast && bound.version == Version{};
  });
  return bounds;
}

bool holds(const Bound& bound, const Version& version) {
  switch (bound.relation) {
    case Relation::kBelow:
      return version < bound.version;
    case Relation::kAtMost:
      return version <= bound.version;
    case Relation::kAtLeast:
      return version >= bound.version;
    case Relation::kAbove:
      break;
  }
  return version > bound.version;
}

bool names_prerelease_of(const Bound& bound, const Version& version) {
  return !bound.version.prerelease.empty() && bound.version.major == version.major &&
         bound.version.minor == version.minor && bound.version.patch == version.patch;
}

}  // namespace

std::optional<Range> Range::parse(std::string_view text) {
  Range range;
  for (const std::string_view alternative : split(text, "||")) {
    std::optional<std::vector<Bound>> bounds = parse_alternative(alternative);
    if (!bounds) {
      return std::nullopt;
    }
    range.alternatives_.push_back(std::move(*bounds));
  }
  // To npm, `* || 1.0.0-beta` is `*`, which allows no prerelease.
  if (std::ranges::any_of(range.alternatives_, [](const auto& bounds) { return bounds.empty(); })) {
    range.alternatives_.assign(1, {});
  }
  return range;
}

bool Range::allows(const Version& version) const {
  return std::ranges::any_of(alternatives_, [&](const std::vector<Bound>& bounds) {
    return std::ranges::all_of(bounds, [&](const Bound& each) { return holds(each, version); }) &&
           (version.prerelease.empty() || std::ranges::any_of(bounds, [&](const Bound& each) {
              return names_prerelease_of(each, version);
            }));
  });
}

}  // namespace semproof::changeset
