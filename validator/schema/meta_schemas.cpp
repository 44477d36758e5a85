#include "validator/schema/meta_schemas.h"

#include <string>

#include "schemas/embedded.h"
#include "validator/document/reader.h"
#include "validator/schema/uri.h"

namespace semproof::schema {

std::shared_ptr<const Document> standard_meta_schema(std::string_view uri) {
  constexpr std::string_view kHost = "json-schema.org/";
  const std::string_view address = without_web_scheme(uri);
  if (address == uri || !address.starts_with(kHost)) {
    return nullptr;
  }
  std::string_view path = address.substr(kHost.size());
  // The two format vocabularies have the same keyword; only the first is distributed as a file.
  const bool asserts_format = path == "draft/2020-12/meta/format-assertion";
  if (asserts_format) {
    path = "draft/2020-12/meta/format-annotation";
  } else if (path == "schema") {
    path = "draft/2020-12/schema";
  }
  const auto text = embedded_schema("standard/" + std::string(path) + ".json");
  if (!text) {
    return nullptr;
  }
  Value root = parse_json(*text, uri);
  if (asserts_format) {
    root.set("$id", Value::string(std::string(uri))).erase("$vocabulary");
  }
  return std::make_shared<const Document>(Document{std::string(uri), std::move(root)});
}

}  // namespace semproof::schema
