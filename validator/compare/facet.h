#pragma once

#include <cstdint>

namespace semproof::compare {

/// One limit that a schema may put on values, without a subschema.
enum class Facet : std::uint8_t {
  kMinimum,  ///< Inclusive or exclusive.
  kMaximum,
  kMultipleOf,
  kMinLength,
  kMaxLength,
  kPattern,
  kMinItems,
  kMaxItems,
  kUniqueItems,
  kMinProperties,
  kMaxProperties,
};

}  // namespace semproof::compare
