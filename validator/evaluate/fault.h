#pragma once

// What the evaluator notes about a failure. Internal; describe.cpp turns it into words.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "validator/evaluate/explain.h"
#include "validator/schema/vocabulary.h"

namespace semproof::evaluate {

/// A subschema applied to a value.
struct Step {
  const schema::Node* schema = nullptr;
  const Value* value = nullptr;
};

struct Fault {
  enum class Problem : std::uint8_t {
    kKeyword,       ///< The plain failure of `keyword`.
    kNothingFits,   ///< The schema is `false`.
    kWrongType,     ///< No branch of a union admits the type; they admit `types`.
    kWrongValue,    ///< Each branch lists values for `member`, or for the value itself: `values`.
    kLacksOneOf,    ///< Each branch lacks one of `names`.
    kSeveralMatch,  ///< Branches `first` and `second` of a `oneOf` both match.
    kUndecided,     ///< `name` says why; else it is the pattern that could not be matched.
  };
  Problem problem = Problem::kKeyword;
  std::optional<schema::Keyword> keyword{};
  std::string_view name{};       ///< A missing member's name, or a reason.
  std::string_view dependent{};  ///< The member whose presence demands `name`.
  const Member* member = nullptr;
  const regex::Pattern* pattern = nullptr;
  const schema::Opaque* opaque = nullptr;
  std::size_t first = 0;  ///< A count, or the first of two indexes.
  std::size_t second = 0;
  schema::Types types = 0;
  std::vector<const Value*> values{};
  std::vector<std::string_view> names{};
  /// From the root to the subschema that holds the keyword.
  std::vector<Step> trail{};
  /// Set while the value at the trail's end is this member's key.
  const Member* key_of = nullptr;
};

Violation describe(const Fault& fault);

}  // namespace semproof::evaluate
