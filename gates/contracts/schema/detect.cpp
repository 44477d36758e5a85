#include <algorithm>
#include <array>

#include "gates/contracts/schema/schemas.h"
#include "gates/workspace/files.h"
#include "validator/schema/dialect.h"

namespace semproof::contracts {
namespace {

constexpr auto kStructural = std::to_array<std::string_view>({"$defs",
                                                              "$dynamicRef",
                                                              "$ref",
                                                              "additionalItems",
                                                              "additionalProperties",
                                                              "allOf",
                                                              "anyOf",
                                                              "const",
                                                              "contains",
                                                              "definitions",
                                                              "dependentRequired",
                                                              "dependentSchemas",
                                                              "enum",
                                                              "exclusiveMaximum",
                                                              "exclusiveMinimum",
                                                              "items",
                                                              "maxItems",
                                                              "maxLength",
                                                              "maxProperties",
                                                              "maximum",
                                                              "minItems",
                                                              "minLength",
                                                              "minProperties",
                                                              "minimum",
                                                              "multipleOf",
                                                              "not",
                                                              "oneOf",
                                                              "pattern",
                                                              "patternProperties",
                                                              "prefixItems",
                                                              "properties",
                                                              "propertyNames",
                                                              "required",
                                                              "type",
                                                              "unevaluatedItems",
                                                              "unevaluatedProperties",
                                                              "uniqueItems"});

/// Keywords that say little on their own, since data often has such keys.
constexpr auto kIncidental = std::to_array<std::string_view>({"contentEncoding",
                                                              "contentMediaType",
                                                              "contentSchema",
                                                              "default",
                                                              "dependencies",
                                                              "deprecated",
                                                              "description",
                                                              "else",
                                                              "example",
                                                              "examples",
                                                              "format",
                                                              "id",
                                                              "if",
                                                              "maxContains",
                                                              "minContains",
                                                              "nullable",
                                                              "readOnly",
                                                              "then",
                                                              "title",
                                                              "writeOnly"});

constexpr auto kTypeNames = std::to_array<std::string_view>(
    {"array", "boolean", "integer", "null", "number", "object", "string"});

bool among(std::span<const std::string_view> words, std::string_view word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool is_map_of_schemas(const Value& value) {
  const auto members = value.members();
  return !members.empty() && std::all_of(members.begin(), members.end(), [](const Member& member) {
    return member.value.is_object() || member.value.is_boolean();
  });
}

/// Whether a keyword is used in a way that data hardly ever is.
bool has_schema_shape(const Value& root) {
  const bool typed = among(kTypeNames, root["type"].as_string());
  const bool foreign_type = root["type"].is_string() && !typed;
  return !foreign_type &&
         (is_map_of_schemas(root["$defs"]) || (typed && is_map_of_schemas(root["properties"])) ||
          root["allOf"].is_array() || root["anyOf"].is_array() || root["oneOf"].is_array());
}

/// Whether it describes an object or holds definitions, as only a schema does.
bool describes_objects(const Value& root) {
  const bool is_object = root["type"].as_string() == "object";
  return (is_object && is_map_of_schemas(root["properties"])) ||
         (root.find("type") == nullptr && is_map_of_schemas(root["$defs"]));
}

/// `{"items": [...]}` is the usual wrapper of a list of data.
bool is_structural(const Member& member) {
  return among(kStructural, member.key) && !(member.key == "items" && member.value.is_array());
}

/// With `names_schema`, the document has a `$schema` that is no draft's. That is most often data
/// which names its own schema, so its keywords must then outnumber its other keys.
Confidence confidence_by_keys(const Value& root, bool names_schema) {
  std::size_t structural = 0;
  std::size_t known = 0;
  for (const Member& member : root.members()) {
    structural += is_structural(member) ? 1 : 0;
    const bool keyword = among(kStructural, member.key) || among(kIncidental, member.key) ||
                         member.key.starts_with('$') || member.key.starts_with("x-");
    known += keyword ? 1 : 0;
  }
  const std::size_t unknown = root.members().size() - known;
  const bool typed = among(kTypeNames, root["type"].as_string());
  const bool schema_like = root.find("type") == nullptr || typed || root["type"].is_array();
  if (has_schema_shape(root) ||
      (structural > 0 && unknown == 0 && (schema_like || !names_schema)) ||
      (schema_like && structural > unknown) || (typed && known >= unknown && !names_schema)) {
    return Confidence::kPlain;
  }
  if (typed ||
      (schema_like && (is_map_of_schemas(root["properties"]) || root["required"].is_array() ||
                       root["enum"].is_array() || root["$ref"].is_string()))) {
    return Confidence::kProbable;
  }
  return structural > 0 || known >= unknown ? Confidence::kLikely : Confidence::kPossible;
}

}  // namespace

Confidence detect_schema(std::string_view path, const Value& root) {
  const std::string name = file_name(path);
  const bool named_so = name.find(".schema.") != std::string::npos;
  if (!root.is_object()) {
    const Confidence of_boolean = named_so ? Confidence::kCertain : Confidence::kLikely;
    return root.is_boolean() ? of_boolean : Confidence::kNone;
  }
  for (const std::string_view key : {"openapi", "swagger", "asyncapi"}) {
    if (root[key].is_string() || root[key].is_number()) {
      return Confidence::kNone;
    }
  }
  const std::string_view declared = root["$schema"].as_string();
  if (is_standard_dialect(declared)) {
    return Confidence::kCertain;
  }
  if (name == "package.json") {
    return Confidence::kPossible;
  }
  if (named_so || describes_objects(root)) {
    return Confidence::kCertain;
  }
  return confidence_by_keys(root, !declared.empty());
}

bool is_standard_dialect(std::string_view uri) {
  return schema::dialect_from_uri(uri) || uri.ends_with("//json-schema.org/schema#") ||
         uri.ends_with("//json-schema.org/schema") ||
         uri.find("//json-schema.org/draft") != std::string_view::npos;
}

}  // namespace semproof::contracts
