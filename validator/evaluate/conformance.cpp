#include "validator/evaluate/conformance.h"

#include <fmt/core.h>

#include <algorithm>

#include "schemas/embedded.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"
#include "validator/evaluate/explain.h"
#include "validator/schema/graph.h"

namespace semproof {
namespace {

std::shared_ptr<const Document> load_embedded(const schema::Request& request) {
  const auto text = embedded_schema(request.path);
  if (!text) {
    return nullptr;
  }
  return std::make_shared<const Document>(Document{request.path, parse_json(*text, request.path)});
}

void require_satisfies(const schema::Node& schema, evaluate::Options options, const Value& value,
                       std::string_view file, std::string_view pointer, std::string_view opening) {
  if (evaluate::validate(schema, value, options) == evaluate::Validity::kValid) {
    return;
  }
  const auto violations = evaluate::explain(schema, value, options).violations;
  if (violations.empty()) {
    return;
  }
  // A misspelt key also shows as a missing one, and is the better half of the story.
  const auto misspelt = std::find_if(violations.begin(), violations.end(),
                                     [](const auto& each) { return !each.suggestion.empty(); });
  const evaluate::Violation& first = misspelt != violations.end() ? *misspelt : violations.front();
  Location where{std::string(file), first.position, std::string(pointer) + first.pointer};
  std::string cause = std::string(opening) + first.message;
  if (!where.pointer.empty()) {
    cause += fmt::format(" (at {})", where.pointer);
  }
  throw InputError(
      std::move(where), std::move(cause),
      first.suggestion.empty() ? "" : fmt::format("did you mean {}?", quote(first.suggestion)));
}

}  // namespace

const schema::Node& own_schema(std::string_view schema_name) {
  static schema::Graph graph({.missing = schema::Missing::kError, .loader = load_embedded});
  return graph.resolve(schema_name);
}

void require_valid_schema(const schema::Node& schema) {
  require_satisfies(own_schema(schema::meta_schema_uri(schema.dialect())), {}, schema.source(),
                    schema.file(), schema.pointer(), "the schema breaks its meta-schema: ");
}

void require_conforms(const Value& value, std::string_view file, std::string_view schema_name,
                      std::string_view pointer) {
  require_satisfies(own_schema(schema_name), {.assert_formats = true}, value, file, pointer, "");
}

void require_conforms(const Document& document, std::string_view schema_name) {
  require_conforms(document.root, document.name, schema_name);
}

}  // namespace semproof
