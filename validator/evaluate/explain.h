#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "validator/base/location.h"
#include "validator/document/value.h"
#include "validator/evaluate/evaluate.h"
#include "validator/schema/node.h"

namespace semproof::evaluate {

/// One reason why a value is not valid.
struct Violation {
  enum class Kind : std::uint8_t {
    kRefused,
    kFormat,     ///< A string lacks its format.
    kUndecided,  ///< The keyword could not be judged.
  };
  Kind kind = Kind::kRefused;
  const schema::Node* schema = nullptr;  ///< The subschema that holds the keyword.
  std::string_view keyword;              ///< As the dialect spells it; empty for `false`.
  std::string keyword_path;         ///< From the root schema to the keyword, through each `$ref`.
  const Value* instance = nullptr;  ///< The value at `pointer`.
  std::string pointer;              ///< In the instance.
  Position position;                ///< In the instance; of the key, if the key is at fault.
  std::string message;              ///< Such as `expected a string, found 12`.
  std::string suggestion;           ///< A near name for a misspelt key or value, or empty.
};

/// An explanation stops after this many violations.
inline constexpr std::size_t kMaxViolations = 1000;

struct Explanation {
  Validity validity = Validity::kValid;
  /// In the instance's order. Empty exactly when the value is valid.
  std::vector<Violation> violations;
};

/// Judges a value as `validate` does and says why. Of a failed `anyOf` or `oneOf` it reports only
/// the branch that was meant: the one that a discriminating member selects, else the closest.
[[nodiscard]] Explanation explain(const schema::Node& schema, const Value& instance,
                                  Options options = {});

}  // namespace semproof::evaluate
