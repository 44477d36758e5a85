// The product of the patterns' automata yields paths of symbols, and each path is spelt out into
// texts until enough of them pass. A path whose texts have run out is refused from then on, so the
// set has been gone through whole when no path is left.
//
// A back-reference is widened and an invalid pattern is left out. That keeps every member in the
// product, so "none" stays a proof, and each text is then matched against those patterns for real.

#include "validator/regex/string_search.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "validator/base/utf8.h"
#include "validator/regex/automaton_cache.h"
#include "validator/regex/path_search.h"

namespace semproof::regex {
namespace {

/// Texts that may fail a back-reference before the search gives up.
constexpr std::size_t kMaxFailedGuesses = 5000;
constexpr std::size_t kMaxRememberedQueries = 20'000;
constexpr std::size_t kMaxRememberedLength = 1024;
constexpr std::size_t kMaxQuotedLength = 80;

/// The first path of a query, which does not depend on its excluded strings.
struct Opening {
  std::shared_ptr<const Speller> speller;
  PathResult result;
};

/// JSON cannot hold a high surrogate before a low one as two code points.
const Pattern& surrogate_pair() {
  static const Pattern kPattern(R"([\uD800-\uDBFF][\uDC00-\uDFFF])");
  return kPattern;
}

bool has_surrogate_pair(const std::u32string& text) {
  return std::adjacent_find(text.begin(), text.end(), [](char32_t first, char32_t second) {
           return unicode::is_high_surrogate(first) && unicode::is_low_surrogate(second);
         }) != text.end();
}

/// Whether the pattern may single out surrogates. A class such as `.` takes them or leaves them
/// together with U+D7FF, which then stands in for them.
bool names_surrogates(const Pattern& pattern) {
  const auto splits = [](CharRange range) {
    const auto inside = [](char32_t start) {
      return start >= unicode::kFirstHighSurrogate && start <= unicode::kLastSurrogate;
    };
    return inside(range.first) || inside(range.last + 1);
  };
  const std::vector<Node>& nodes = pattern.syntax().tree.nodes;
  return std::any_of(nodes.begin(), nodes.end(), [&](const Node& node) {
    return std::any_of(node.set.ranges().begin(), node.set.ranges().end(), splits);
  });
}

/// Sorted and without repeats, so that the order of a query's lists changes nothing.
std::vector<Constraint> constraints_of(const StringQuery& query) {
  std::vector<Constraint> constraints;
  constraints.reserve(query.matching.size() + query.not_matching.size());
  for (const Pattern* pattern : query.matching) {
    constraints.push_back({pattern, false});
  }
  for (const Pattern* pattern : query.not_matching) {
    constraints.push_back({pattern, true});
  }
  const auto key = [](const Constraint& each) {
    return std::tie(each.pattern->source(), each.negated);
  };
  std::sort(constraints.begin(), constraints.end(),
            [&](const auto& left, const auto& right) { return key(left) < key(right); });
  constraints.erase(
      std::unique(constraints.begin(), constraints.end(),
                  [&](const auto& left, const auto& right) { return key(left) == key(right); }),
      constraints.end());
  return constraints;
}

bool contradict(const std::vector<Constraint>& sorted) {
  return std::adjacent_find(sorted.begin(), sorted.end(), [](const auto& left, const auto& right) {
           return left.pattern->source() == right.pattern->source();
         }) != sorted.end();
}

Undecided blame(const Pattern& pattern) {
  std::string quoted(utf8_prefix(pattern.source(), kMaxQuotedLength));
  quoted = "the pattern \"" + quoted + (quoted.size() < pattern.source().size() ? "...\"" : "\"");
  if (pattern.valid()) {
    return {UndecidedCause::kBackReference, &pattern, quoted + " has a back-reference"};
  }
  return {UndecidedCause::kInvalidPattern, &pattern,
          quoted + " is not valid: " + pattern.problem()};
}

class Search {
 public:
  Search(const StringQuery& query, const std::vector<Constraint>& constraints)
      : query_(query), excluded_(query.excluded.begin(), query.excluded.end()) {
    bool surrogates = false;
    for (const Constraint& constraint : constraints) {
      const Pattern& pattern = *constraint.pattern;
      if (!pattern.valid() || pattern.syntax().tree.has(NodeKind::kBackReference)) {
        inexact_.push_back(constraint);
      }
      if (pattern.valid()) {
        factors_.push_back(constraint);
        surrogates = surrogates || names_surrogates(pattern);
      }
    }
    if (surrogates) {
      factors_.push_back({&surrogate_pair(), true});
    }
  }

  StringsResult run(std::size_t count) && {
    PathResult next = first_path();
    for (bool first = true; next.outcome == SearchOutcome::kFound; first = false) {
      if (!spell(next.path, count)) {
        return std::move(result_);
      }
      if (first) {
        refuse_excluded_paths();
      }
      refused_.insert(next.path);
      next = next_path();
    }
    if (next.outcome == SearchOutcome::kUndecided) {
      give_up();
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::string opening_key() const {
    std::string key = std::to_string(query_.min_length) + ' ' + std::to_string(query_.max_length) +
                      ' ' + std::to_string(query_.budget);
    for (const auto [pattern, negated] : factors_) {
      key.append(negated ? "-" : "+").append(std::to_string(pattern->source().size()));
      key.append(":").append(pattern->source());
    }
    return key;
  }

  PathResult first_path() {
    thread_local std::unordered_map<std::string, Opening> openings;
    std::string key = opening_key();
    if (const auto known = openings.find(key); known != openings.end()) {
      speller_ = known->second.speller;
      steps_ = known->second.result.steps;
      return known->second.result;
    }
    PathResult result = next_path();
    if (openings.size() >= kMaxRememberedQueries) {
      openings.clear();
    }
    if (result.path.size() <= kMaxRememberedLength) {
      const bool found = result.outcome == SearchOutcome::kFound;
      openings.emplace(std::move(key), Opening{found ? speller_ : nullptr, result});
    }
    return result;
  }

  PathResult next_path() {
    PathResult result;
    with_automata([&] {
      speller_ = speller_ ? speller_ : shared_alphabet(factors_);
      Product product(factors_, *speller_, refused_);
      result = find_path(product, query_.min_length, query_.max_length,
                         query_.budget - std::min(steps_, query_.budget));
    });
    steps_ += result.steps;
    return result;
  }

  /// Saves a search for each excluded string that is the only text of its path.
  void refuse_excluded_paths() {
    const Alphabet& alphabet = speller_->alphabet();
    for (const std::string& text : query_.excluded) {
      Path path;
      for (const char32_t c : decode_utf8(text)) {
        path.push_back(alphabet.symbol_of(c));
      }
      if (std::all_of(path.begin(), path.end(),
                      [&](Symbol symbol) { return alphabet.members(symbol).size() == 1; })) {
        refused_.insert(path);
      }
    }
  }

  /// Tries the texts of a path. False if that ends the search.
  bool spell(const Path& path, std::size_t count) {
    Spellings spellings(*speller_, path);
    do {
      std::string text = encode_utf8(spellings.text());
      const bool ruled_out = excluded_.contains(text) || has_surrogate_pair(spellings.text());
      const Match match = ruled_out ? Match::kNo : meets_inexact(text);
      if (match == Match::kYes) {
        result_.texts.push_back(std::move(text));
        steps_ = 0;
        if (result_.texts.size() == count) {
          result_.outcome = SearchOutcome::kFound;
          return false;
        }
      } else if (match == Match::kExhausted || failed_guesses_ > kMaxFailedGuesses ||
                 ++steps_ > query_.budget) {
        give_up();
        return false;
      }
    } while (spellings.advance());
    return true;
  }

  Match meets_inexact(std::string_view text) {
    const Pattern* unknown = nullptr;
    for (const auto [pattern, negated] : inexact_) {
      const Match match = pattern->matches(text);
      if (match == Match::kExhausted) {
        unknown = pattern;
      } else if ((match == Match::kYes) == negated) {
        blamed_ = pattern;
        ++failed_guesses_;
        return Match::kNo;
      }
    }
    blamed_ = unknown != nullptr ? unknown : blamed_;
    return unknown != nullptr ? Match::kExhausted : Match::kYes;
  }

  void give_up() {
    result_.outcome = SearchOutcome::kUndecided;
    if (blamed_ != nullptr) {
      result_.undecided = blame(*blamed_);
    } else if (query_.min_length > kMaxFoundLength) {
      result_.undecided = {UndecidedCause::kBudget, nullptr,
                           "a witness would need a string of more than " +
                               std::to_string(kMaxFoundLength) + " characters"};
    } else {
      result_.undecided = {UndecidedCause::kBudget, nullptr,
                           "the search for a string that meets the patterns spent its budget"};
    }
  }

  const StringQuery& query_;
  std::unordered_set<std::string_view> excluded_;
  std::vector<Constraint> factors_;
  /// The constraints that the product does not fully enforce.
  std::vector<Constraint> inexact_;
  std::shared_ptr<const Speller> speller_;
  PathSet refused_;
  /// Since the last text that passed.
  std::uint64_t steps_ = 0;
  std::size_t failed_guesses_ = 0;
  const Pattern* blamed_ = nullptr;
  StringsResult result_;
};

/// Texts on which other engines agree with ECMA-262. They differ on what `.`, `\s`, `\w` and `\d`
/// take outside printable ASCII, and many let `$` match before a last line feed.
const Pattern& plain_text() {
  static const Pattern kPattern(R"(^(?:[ -~\n]*[ -~])?$)");
  return kPattern;
}

bool is_plain(const std::string& text) {
  return !text.ends_with('\n') && std::all_of(text.begin(), text.end(), [](char c) {
    return (c >= ' ' && c <= '~') || c == '\n';
  });
}

}  // namespace

StringsResult find_strings(const StringQuery& query, std::size_t count) {
  if (count == 0) {
    return {.outcome = SearchOutcome::kFound};
  }
  std::vector<Constraint> constraints = constraints_of(query);
  if (query.min_length > query.max_length || contradict(constraints)) {
    return {.outcome = SearchOutcome::kNone};
  }
  StringsResult result = Search(query, constraints).run(count);
  if (result.outcome != SearchOutcome::kFound ||
      std::all_of(result.texts.begin(), result.texts.end(), is_plain)) {
    return result;
  }
  constraints.push_back({&plain_text(), false});
  StringsResult plain = Search(query, constraints).run(count);
  return plain.outcome == SearchOutcome::kFound ? plain : result;
}

StringResult find_string(const StringQuery& query) {
  StringsResult found = find_strings(query, 1);
  return {found.outcome, found.texts.empty() ? std::string() : std::move(found.texts[0]),
          std::move(found.undecided)};
}

}  // namespace semproof::regex
