#include "gates/sources/api_component.h"

#include <fmt/core.h>

#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/pointer.h"
#include "validator/schema/uri.h"

namespace semproof::sources {
namespace {

/// "OpenAPI", "Swagger" or "AsyncAPI"; empty for any other document.
std::string_view standard_of(const Value& root) {
  for (const auto& [key, name] : {std::pair("openapi", "OpenAPI"), std::pair("swagger", "Swagger"),
                                  std::pair("asyncapi", "AsyncAPI")}) {
    if (root[key].is_string() || root[key].is_number()) {
      return name;
    }
  }
  return {};
}

bool leads_to_schema(const std::vector<std::string>& tokens) {
  const std::size_t size = tokens.size();
  return (size > 2 && tokens[0] == "components" && tokens[1] == "schemas") ||
         (size > 1 && (tokens[0] == "definitions" || tokens[0] == "$defs")) ||
         any_of(tokens, [](const std::string& token) {
           return token == "schema" || token == "itemSchema" || token == "payload" ||
                  token.starts_with("x-");
         });
}

std::string way_to_name_one(const schema::Node& node) {
  const Value& root = node.document();
  const bool is_swagger = root.find("swagger") != nullptr;
  const std::string holder = is_swagger ? "/definitions" : "/components/schemas";
  const std::vector<std::string> names =
      mapped((is_swagger ? root["definitions"] : root["components"]["schemas"]).members(),
             [](const Member& member) { return member.key; });
  const std::string pointer = append_pointer(holder, names.empty() ? "NAME" : names.front());
  return fmt::format("name one of its schemas, as in '{}#{}'{}", node.file(),
                     schema::fragment_from_pointer(pointer),
                     names.size() > 1 ? "; it has " + list_in_words(names) : "");
}

void refuse_api(const schema::Node& node) {
  const std::string_view standard = standard_of(node.document());
  if (standard.empty()) {
    return;
  }
  const std::string pointer = node.pointer();
  if (!leads_to_schema(split_pointer(pointer).value_or(std::vector<std::string>()))) {
    throw InputError(
        node.location(),
        pointer.empty()
            ? fmt::format("this {} document is no JSON Schema, and would accept anything", standard)
            : fmt::format("{} is no schema of this {} document, and would accept anything", pointer,
                          standard),
        way_to_name_one(node));
  }
}

}  // namespace

void refuse_api_as_schema(const schema::Node& schema) {
  refuse_api(schema);
  for (const schema::Node* target : schema.keywords().references) {
    refuse_api(*target);
  }
}

}  // namespace semproof::sources
