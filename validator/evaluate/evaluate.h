#pragma once

#include <cstdint>

#include "validator/document/value.h"
#include "validator/schema/node.h"

namespace semproof::evaluate {

enum class Validity : std::uint8_t {
  kInvalid,
  kValid,
  /// The answer depends on an opaque keyword, on a pattern that is invalid or ran out of its match
  /// limit, or on more depth or steps than the evaluator allows itself.
  kNotMeasured,
};

struct Options {
  /// Whether a string that lacks its `format` is invalid.
  bool assert_formats = false;
};

/// Judges a value exactly. Safe to call from many threads. Throws what `Node::keywords` throws,
/// unless the schema has passed `Graph::verify`.
[[nodiscard]] Validity validate(const schema::Node& schema, const Value& instance,
                                Options options = {});

}  // namespace semproof::evaluate
