#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "validator/document/value.h"
#include "validator/format/format.h"
#include "validator/schema/node.h"

namespace semproof::evaluate {

enum class Validity : std::uint8_t {
  kInvalid,
  kValid,
  /// The answer depends on an opaque keyword, on a pattern that is invalid or ran out of its match
  /// limit, or on more depth or steps than the evaluator allows itself.
  kNotMeasured,
};

/// Subschemas may apply inside one another this deep.
inline constexpr std::size_t kMaxDepth = 6000;
/// One run may apply this many subschemas, and kMaxStepsPerValue more for each value in the
/// instance.
inline constexpr std::uint64_t kMaxSteps = 10'000'000;
inline constexpr std::uint64_t kMaxStepsPerValue = 2000;

/// Lets a caller narrow or relax schemas, as OpenAPI's `readOnly` and `writeOnly` do.
class Reading {
 public:
  virtual ~Reading() = default;
  /// Whether the value fails this schema, whatever its keywords say.
  [[nodiscard]] virtual bool refuses(const schema::Node& schema, const Value& instance) const = 0;
  /// Whether a name in this schema's `required` may be absent.
  [[nodiscard]] virtual bool excuses(const schema::Node& schema, std::string_view name) const = 0;
  /// Whether a value may match several branches of this schema's `oneOf`.
  [[nodiscard]] virtual bool allows_overlap(const schema::Node& /*schema*/) const { return false; }
};

struct Options {
  /// Whether a string that lacks its `format` is invalid.
  bool assert_formats = false;
  const Reading* reading = nullptr;
  /// If set, gains each member's value that the schema reads, perhaps many times over. This tells
  /// whether a repeated key matters.
  std::vector<const Value*>* members_read = nullptr;
};

/// The checker of the node's `format`; null if it has none that is known.
format::Checker format_checker(const schema::Node& node);

/// Judges a value exactly. Safe to call from many threads. Throws what `Node::keywords` throws,
/// unless the schema has passed `Graph::verify`.
[[nodiscard]] Validity validate(const schema::Node& schema, const Value& instance,
                                Options options = {});

}  // namespace semproof::evaluate
