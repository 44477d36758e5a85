#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace semproof::schema {

/// The languages that a schema may be written in. The drafts are ordered by age.
enum class Dialect : std::uint8_t {
  /// Draft 4's keywords with `nullable`, and without `id` and `$schema`. OpenAPI 3.1 is k2020.
  kOpenApi30,
  kDraft4,
  kDraft6,
  kDraft7,
  k2019,
  k2020,
};

/// "4", "6", "7", "2019-09", "2020-12" or "openapi-3.0".
std::string_view to_string(Dialect dialect);

/// The reverse of `to_string`. A leading "draft", as in "draft-07", is allowed.
std::optional<Dialect> dialect_from_name(std::string_view name);

/// The dialect that a `$schema` value stands for, over http or https, with or without its `#`.
std::optional<Dialect> dialect_from_uri(std::string_view uri);

/// The URI of the dialect's meta-schema, without a fragment. Draft 4's for OpenAPI 3.0.
std::string_view meta_schema_uri(Dialect dialect);

}  // namespace semproof::schema
