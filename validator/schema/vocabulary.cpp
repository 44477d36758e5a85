#include "validator/schema/vocabulary.h"

#include <array>

namespace semproof::schema {
namespace {

using enum Keyword;
using enum Holds;
using enum Dialect;

// In the order of the enumeration.
constexpr std::array<KeywordEntry, kKeywordCount> kEntries = {{
    {kDefs, "$defs", kNamedSchemas, kCore},
    {kDefinitions, "definitions", kNamedSchemas, kCore},
    {kContentSchema, "contentSchema", kSchemas, kCore, k2019},
    {kRef, "$ref", kData, kCore},
    {kRecursiveRef, "$recursiveRef", kData, kCore, k2019, k2019},
    {kDynamicRef, "$dynamicRef", kData, kCore, k2020},
    {kType, "type", kData, kValidation},
    {kNullable, "nullable", kData, kValidation, kOpenApi30, kOpenApi30},
    {kConst, "const", kData, kValidation, kDraft6},
    {kEnum, "enum", kData, kValidation},
    {kFormat, "format", kData, kCore},
    {kAllOf, "allOf", kSchemas, kApplicator},
    {kAnyOf, "anyOf", kSchemas, kApplicator},
    {kOneOf, "oneOf", kSchemas, kApplicator},
    {kNot, "not", kSchemas, kApplicator},
    {kIf, "if", kSchemas, kApplicator, kDraft7},
    {kThen, "then", kSchemas, kApplicator, kDraft7},
    {kElse, "else", kSchemas, kApplicator, kDraft7},
    {kMinimum, "minimum", kData, kValidation},
    {kExclusiveMinimum, "exclusiveMinimum", kData, kValidation},
    {kMaximum, "maximum", kData, kValidation},
    {kExclusiveMaximum, "exclusiveMaximum", kData, kValidation},
    {kMultipleOf, "multipleOf", kData, kValidation},
    {kMinLength, "minLength", kData, kValidation},
    {kMaxLength, "maxLength", kData, kValidation},
    {kPattern, "pattern", kData, kValidation},
    {kMinItems, "minItems", kData, kValidation},
    {kMaxItems, "maxItems", kData, kValidation},
    {kUniqueItems, "uniqueItems", kData, kValidation},
    {kPrefixItems, "prefixItems", kSchemas, kApplicator, k2020},
    {kItems, "items", kSchemas, kApplicator},
    {kAdditionalItems, "additionalItems", kSchemas, kApplicator, kOpenApi30, k2019},
    {kContains, "contains", kSchemas, kApplicator, kDraft6},
    {kMinContains, "minContains", kData, kValidation, k2019},
    {kMaxContains, "maxContains", kData, kValidation, k2019},
    {kUnevaluatedItems, "unevaluatedItems", kSchemas, kUnevaluated, k2019},
    {kMinProperties, "minProperties", kData, kValidation},
    {kMaxProperties, "maxProperties", kData, kValidation},
    {kRequired, "required", kData, kValidation},
    {kProperties, "properties", kNamedSchemas, kApplicator},
    {kPatternProperties, "patternProperties", kNamedSchemas, kApplicator},
    {kAdditionalProperties, "additionalProperties", kSchemas, kApplicator},
    {kPropertyNames, "propertyNames", kSchemas, kApplicator, kDraft6},
    // Split in two by 2019-09, which advises going on reading it for compatibility.
    {kDependencies, "dependencies", kNamedSchemas, kApplicator},
    {kDependentRequired, "dependentRequired", kData, kValidation, k2019},
    {kDependentSchemas, "dependentSchemas", kNamedSchemas, kApplicator, k2019},
    {kUnevaluatedProperties, "unevaluatedProperties", kSchemas, kUnevaluated, k2019},
}};

constexpr std::size_t kSlotCount = 256;
constexpr std::uint8_t kEmptySlot = 0xFF;

/// `name` has at least two characters.
constexpr std::size_t home_slot(std::string_view name) {
  const auto byte = [name](std::size_t i) {
    return std::size_t{static_cast<std::uint8_t>(name[i])};
  };
  return (name.size() * 37 + byte(0) * 5 + byte(1) * 19 + byte(name.size() - 1)) % kSlotCount;
}

constexpr auto kSlots = [] {
  std::array<std::uint8_t, kSlotCount> slots{};
  slots.fill(kEmptySlot);
  for (const KeywordEntry& entry : kEntries) {
    std::size_t slot = home_slot(entry.name);
    while (slots[slot] != kEmptySlot) {
      slot = (slot + 1) % kSlotCount;
    }
    slots[slot] = static_cast<std::uint8_t>(entry.keyword);
  }
  return slots;
}();

}  // namespace

const KeywordEntry* find_keyword(std::string_view name, Language language) {
  if (name.size() < 2) {
    return nullptr;
  }
  for (std::size_t slot = home_slot(name); kSlots[slot] != kEmptySlot;
       slot = (slot + 1) % kSlotCount) {
    const KeywordEntry& entry = kEntries[kSlots[slot]];
    if (entry.name == name) {
      const bool in_force = entry.first <= language.dialect && language.dialect <= entry.last &&
                            (entry.vocabulary & language.vocabularies) != 0;
      return in_force ? &entry : nullptr;
    }
  }
  return nullptr;
}

std::string_view to_string(Keyword keyword) {
  return kEntries.at(static_cast<std::size_t>(keyword)).name;
}

std::optional<Vocabularies> vocabulary_from_uri(std::string_view uri, bool required) {
  constexpr std::string_view kOlder = "https://json-schema.org/draft/2019-09/vocab/";
  constexpr std::string_view kNewer = "https://json-schema.org/draft/2020-12/vocab/";
  if (uri.starts_with("https://spec.openapis.org/oas/3.1/vocab/") ||
      uri.starts_with("https://spec.openapis.org/oas/3.2/vocab/")) {
    return kCore;
  }
  if (!uri.starts_with(kOlder) && !uri.starts_with(kNewer)) {
    return std::nullopt;
  }
  const std::string_view name = uri.substr(kNewer.size());
  if (name == "applicator") {
    return uri.starts_with(kOlder) ? kApplicator | kUnevaluated : kApplicator;
  }
  if (name == "unevaluated") {
    return kUnevaluated;
  }
  if (name == "validation") {
    return kValidation;
  }
  if (name == "format-assertion" || (name == "format" && required)) {
    return kFormatAssertion;
  }
  if (name == "core" || name == "meta-data" || name == "content" || name == "format" ||
      name == "format-annotation") {
    return kCore;
  }
  return std::nullopt;
}

}  // namespace semproof::schema
