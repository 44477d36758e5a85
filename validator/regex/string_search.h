#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "validator/regex/pattern.h"

namespace semproof::regex {

inline constexpr std::uint64_t kUnboundedLength = std::numeric_limits<std::uint64_t>::max();
/// Above this minimum length, a search can prove that there is no string but will not build one.
inline constexpr std::uint64_t kMaxFoundLength = std::uint64_t{1} << 24;
/// Automaton steps that a search may take per string, unless its query says otherwise.
inline constexpr std::uint64_t kDefaultSearchBudget = 2'000'000;

/// A set of the strings that JSON can hold. The patterns must outlive the call.
struct StringQuery {
  /// Each of these matches.
  std::vector<const Pattern*> matching;
  /// None of these matches.
  std::vector<const Pattern*> not_matching;
  /// Inclusive bounds, in code points.
  std::uint64_t min_length = 0;
  std::uint64_t max_length = kUnboundedLength;
  /// The string is none of these.
  std::vector<std::string> excluded;
  std::uint64_t budget = kDefaultSearchBudget;
};

enum class SearchOutcome : std::uint8_t {
  kFound,
  /// Proven: there is no such string, or not as many as were asked for.
  kNone,
  kUndecided,
};

enum class UndecidedCause : std::uint8_t { kNone, kBackReference, kInvalidPattern, kBudget };

struct Undecided {
  UndecidedCause cause = UndecidedCause::kNone;
  /// The pattern to blame; null for a spent budget.
  const Pattern* pattern = nullptr;
  /// A clause for a message, such as `the pattern "(a)\1" has a back-reference`.
  std::string reason;
};

struct StringResult {
  SearchOutcome outcome = SearchOutcome::kNone;
  /// UTF-8; set when found.
  std::string text;
  Undecided undecided;
};

struct StringsResult {
  /// kFound: `texts` has as many as were asked for. kNone: `texts` is the whole set, and has fewer.
  SearchOutcome outcome = SearchOutcome::kNone;
  /// Distinct members of the set, shortest first, whatever the outcome.
  std::vector<std::string> texts;
  Undecided undecided;
};

/// A short, readable member of the set: the shortest in printable ASCII (with line feeds, but not
/// at the end), since every regex engine reads those alike, or else the shortest of all. The answer
/// depends on the query alone, never on earlier calls or on the thread. Patterns with the same
/// source are the same pattern, so one on both lists gives kNone even if it is invalid. Automata
/// and answers are cached; safe to call from many threads.
[[nodiscard]] StringResult find_string(const StringQuery& query);

/// Up to `count` distinct members of the set.
[[nodiscard]] StringsResult find_strings(const StringQuery& query, std::size_t count);

}  // namespace semproof::regex
