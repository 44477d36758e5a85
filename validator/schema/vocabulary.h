#pragma once

// The one table of which keywords exist, in which dialects, and where they hold subschemas.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "validator/schema/dialect.h"

namespace semproof::schema {

/// A set of the bits below. Only a custom meta-schema departs from kUsualVocabularies.
using Vocabularies = std::uint8_t;
inline constexpr Vocabularies kCore = 1U << 0U;
inline constexpr Vocabularies kApplicator = 1U << 1U;
inline constexpr Vocabularies kUnevaluated = 1U << 2U;
inline constexpr Vocabularies kValidation = 1U << 3U;
inline constexpr Vocabularies kFormatAssertion = 1U << 4U;
inline constexpr Vocabularies kUsualVocabularies = kCore | kApplicator | kUnevaluated | kValidation;

/// What an entry of `$vocabulary` switches on; nothing if the vocabulary is unknown.
std::optional<Vocabularies> vocabulary_from_uri(std::string_view uri, bool required);

struct Language {
  Dialect dialect = Dialect::k2020;
  Vocabularies vocabularies = kUsualVocabularies;

  friend bool operator==(const Language&, const Language&) = default;
};

/// The keywords that assert something or hold subschemas, grouped by the type that they apply to.
enum class Keyword : std::uint8_t {
  kDefs,
  kDefinitions,
  kContentSchema,
  kRef,
  kRecursiveRef,
  kDynamicRef,
  kType,
  kNullable,
  kConst,
  kEnum,
  kFormat,
  kAllOf,
  kAnyOf,
  kOneOf,
  kNot,
  kIf,
  kThen,
  kElse,

  kMinimum,
  kExclusiveMinimum,
  kMaximum,
  kExclusiveMaximum,
  kMultipleOf,

  kMinLength,
  kMaxLength,
  kPattern,

  kMinItems,
  kMaxItems,
  kUniqueItems,
  kPrefixItems,
  kItems,
  kAdditionalItems,
  kContains,
  kMinContains,
  kMaxContains,
  kUnevaluatedItems,

  kMinProperties,
  kMaxProperties,
  kRequired,
  kProperties,
  kPatternProperties,
  kAdditionalProperties,
  kPropertyNames,
  kDependencies,
  kDependentRequired,
  kDependentSchemas,
  kUnevaluatedProperties,
};

inline constexpr std::size_t kKeywordCount =
    static_cast<std::size_t>(Keyword::kUnevaluatedProperties) + 1;

enum class Holds : std::uint8_t {
  kData,
  kSchemas,       ///< One schema, or an array of them.
  kNamedSchemas,  ///< An object whose values are schemas.
};

struct KeywordEntry {
  Keyword keyword;
  std::string_view name;
  Holds holds;
  Vocabularies vocabulary;
  Dialect first = Dialect::kOpenApi30;
  Dialect last = Dialect::k2020;
};

/// Null for an annotation, and for a name that is no keyword in this language.
const KeywordEntry* find_keyword(std::string_view name, Language language);

std::string_view to_string(Keyword keyword);

}  // namespace semproof::schema
