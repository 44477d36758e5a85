#include "validator/schema/dialect.h"

#include <algorithm>
#include <array>

#include "validator/schema/uri.h"

namespace semproof::schema {
namespace {

struct Row {
  Dialect dialect;
  std::string_view name;
  std::string_view uri;
};

// In the order of the enumeration.
constexpr std::array<Row, 6> kRows = {{
    {Dialect::kOpenApi30, "openapi-3.0", "http://json-schema.org/draft-04/schema"},
    {Dialect::kDraft4, "4", "http://json-schema.org/draft-04/schema"},
    {Dialect::kDraft6, "6", "http://json-schema.org/draft-06/schema"},
    {Dialect::kDraft7, "7", "http://json-schema.org/draft-07/schema"},
    {Dialect::k2019, "2019-09", "https://json-schema.org/draft/2019-09/schema"},
    {Dialect::k2020, "2020-12", "https://json-schema.org/draft/2020-12/schema"},
}};

}  // namespace

std::string_view to_string(Dialect dialect) {
  return kRows.at(static_cast<std::size_t>(dialect)).name;
}

std::string_view meta_schema_uri(Dialect dialect) {
  return kRows.at(static_cast<std::size_t>(dialect)).uri;
}

std::optional<Dialect> dialect_from_name(std::string_view name) {
  if (name.starts_with("draft")) {
    name.remove_prefix(std::string_view("draft").size());
    name.remove_prefix(std::min(name.find_first_not_of("-0"), name.size()));
  }
  for (const Row& row : kRows) {
    if (row.name == name) {
      return row.dialect;
    }
  }
  return std::nullopt;
}

std::optional<Dialect> dialect_from_uri(std::string_view uri) {
  const std::string_view address = without_web_scheme(split_fragment(uri).resource);
  if (address.starts_with("spec.openapis.org/oas/3.1/dialect/") ||
      address.starts_with("spec.openapis.org/oas/3.2/dialect/")) {
    return Dialect::k2020;
  }
  std::optional<Dialect> found;
  for (const Row& row : kRows) {
    if (without_web_scheme(row.uri) == address) {
      found = row.dialect;  // The last match, so that draft 4 wins over OpenAPI.
    }
  }
  return found;
}

}  // namespace semproof::schema
