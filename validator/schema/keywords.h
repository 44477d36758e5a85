#pragma once

// What one schema demands, with the differences between dialects taken out. A value satisfies a
// schema when it satisfies every field of its Keywords. Everything here points into a Graph and
// lives as long as that does. A null pointer or an empty span means that the keyword is absent.

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

#include "validator/document/value.h"

namespace semproof::regex {
class Pattern;
}

namespace semproof::schema {

class Node;
using Nodes = std::span<const Node* const>;

/// A set of the bits below. `number` is kInteger | kFraction.
using Types = std::uint8_t;
inline constexpr Types kNullType = 1U << 0U;
inline constexpr Types kBooleanType = 1U << 1U;
inline constexpr Types kIntegerType = 1U << 2U;
inline constexpr Types kFractionType = 1U << 3U;  ///< A number that is not an integer.
inline constexpr Types kStringType = 1U << 4U;
inline constexpr Types kArrayType = 1U << 5U;
inline constexpr Types kObjectType = 1U << 6U;
inline constexpr Types kNumberType = kIntegerType | kFractionType;
inline constexpr Types kAllTypes = (1U << 7U) - 1U;

/// An absent upper limit on a count. Larger limits in a schema are held as this too.
inline constexpr std::uint64_t kUnbounded = std::numeric_limits<std::uint64_t>::max();

/// Applies to numbers only. Each field is a number; a draft 4 `minimum` with
/// `exclusiveMinimum: true` is held as `exclusive_minimum`.
struct NumberKeywords {
  const Value* minimum = nullptr;
  const Value* exclusive_minimum = nullptr;
  const Value* maximum = nullptr;
  const Value* exclusive_maximum = nullptr;
  const Value* multiple_of = nullptr;  ///< Above zero.
};

/// Applies to strings only. Lengths count code points.
struct StringKeywords {
  std::uint64_t min_length = 0;
  std::uint64_t max_length = kUnbounded;
  /// Not parsed yet, so it may turn out invalid. Equal sources share one Pattern in a Graph.
  const regex::Pattern* pattern = nullptr;
};

/// Applies to arrays only.
struct ArrayKeywords {
  std::uint64_t min_items = 0;
  std::uint64_t max_items = kUnbounded;
  bool unique = false;
  Nodes prefix;                ///< `prefixItems`, or `items` as an array.
  const Node* rest = nullptr;  ///< For items past `prefix`: `items` or `additionalItems`.
  const Node* contains = nullptr;
  std::uint64_t min_contains = 1;  ///< Only with `contains`.
  std::uint64_t max_contains = kUnbounded;
  bool contains_evaluates = false;  ///< Whether its matches count as evaluated (2020-12).
  const Node* unevaluated = nullptr;
};

struct Property {
  std::string_view name;
  const Node* schema = nullptr;
};

struct PatternProperty {
  const regex::Pattern* pattern = nullptr;
  const Node* schema = nullptr;
};

/// One entry of `dependencies`, `dependentRequired` or `dependentSchemas`: an object with the
/// member `name` must have the `required` members and satisfy `schema`.
struct Dependency {
  std::string_view name;
  std::span<const std::string_view> required;
  const Node* schema = nullptr;
};

/// Applies to objects only.
struct ObjectKeywords {
  std::uint64_t min_properties = 0;
  std::uint64_t max_properties = kUnbounded;
  std::span<const Property> properties;  ///< In the source's order; names are distinct.
  std::span<const PatternProperty> pattern_properties;
  const Node* additional = nullptr;
  const Node* names = nullptr;  ///< `propertyNames`
  const Node* unevaluated = nullptr;
  std::span<const std::string_view> required;  ///< In the source's order; may repeat a name.
  std::span<const Dependency> dependencies;
  std::span<const std::uint32_t> property_slots;  ///< The hash table behind `property`.

  /// The schema that `properties` gives this name, or nullptr. Takes constant time.
  [[nodiscard]] const Node* property(std::string_view name) const;
};

/// A keyword whose meaning is unknown. A value that satisfies the other keywords is neither valid
/// nor invalid. Two opaque parts with equal `keyword` and `identity` mean the same.
struct Opaque {
  enum class Cause : std::uint8_t { kMalformed, kMissingDocument };
  Cause cause = Cause::kMalformed;
  std::string_view keyword;
  std::string_view identity;  ///< The keyword's value as JSON, or the absolute URI of the target.
  std::string_view message;
  const Value* source = nullptr;  ///< The keyword's value.
};

struct Keywords {
  /// From `type` and `nullable`. Empty for the schema `false`.
  Types types = kAllTypes;
  /// Whether the meta-schema demands that `format` be asserted.
  bool format_asserted = false;
  std::string_view format;
  const Value* constant = nullptr;
  const Value* enumeration = nullptr;  ///< An array, perhaps empty.

  const NumberKeywords* number = nullptr;
  const StringKeywords* string = nullptr;
  const ArrayKeywords* array = nullptr;
  const ObjectKeywords* object = nullptr;

  /// The targets of `$ref`, `$dynamicRef` and `$recursiveRef`; they apply as `all_of` does. Where
  /// the dialect ignores the siblings of `$ref`, no other field is set.
  Nodes references;
  Nodes all_of;
  Nodes any_of;
  Nodes one_of;
  const Node* negated = nullptr;
  const Node* condition = nullptr;  ///< `if`
  const Node* then = nullptr;       ///< Only with `condition`.
  const Node* otherwise = nullptr;  ///< `else`; only with `condition`.

  std::span<const Opaque> opaque;
};

}  // namespace semproof::schema
