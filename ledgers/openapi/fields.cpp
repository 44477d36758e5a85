#include "ledgers/openapi/fields.h"

#include <array>
#include <vector>

#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::openapi {
namespace {

/// The fields of one object, as words, by the kind of value that the reader can make sense of.
struct Fields {
  std::string_view any{};  ///< Annotations, and fields whose reader reports its own faults.
  std::string_view texts{};
  std::string_view flags{};
  std::string_view lists{};
  std::string_view objects{};
  std::string_view swagger{};  ///< Read by the conversion from Swagger 2.0, and left in place.
};

/// In the order of `Object`.
constexpr auto kFields = std::to_array<Fields>({
    {.any = "info tags externalDocs $schema",
     .texts = "openapi $self jsonSchemaDialect",
     .lists = "servers security",
     .objects = "paths webhooks components x-ms-paths x-webhooks",
     .swagger = "swagger host basePath schemes consumes produces definitions parameters responses "
                "securityDefinitions"},
    {.any = "examples",
     .objects = "schemas responses parameters requestBodies headers securitySchemes links "
                "callbacks pathItems mediaTypes"},
    {},
    {.any = "description name", .texts = "url", .objects = "variables"},
    {.any = "description", .texts = "default", .lists = "enum"},
    {.any = "summary description",
     .texts = "$ref",
     .lists = "servers parameters",
     .objects = "get put post delete options head patch trace query additionalOperations "
                "x-amazon-apigateway-any-method"},
    {.any = "tags summary description externalDocs",
     .texts = "operationId",
     .flags = "deprecated",
     .lists = "parameters security servers",
     .objects = "requestBody responses callbacks",
     .swagger = "consumes produces schemes"},
    {.any = "description example examples schema required explode allowEmptyValue allowReserved "
            "type enum items",
     .texts = "name in style",
     .flags = "deprecated",
     .objects = "content"},
    {.any = "description example examples schema required explode allowEmptyValue allowReserved "
            "type enum items",
     .texts = "style",
     .flags = "deprecated",
     .objects = "content"},
    {.any = "description", .flags = "required", .objects = "content"},
    {.any = "summary description",
     .objects = "headers content links",
     .swagger = "schema examples"},
    {.any = "description example examples schema itemSchema",
     .lists = "prefixEncoding",
     .objects = "encoding itemEncoding"},
    {.texts = "contentType style",
     .flags = "explode allowReserved",
     .lists = "prefixEncoding",
     .objects = "headers encoding itemEncoding"},
    {.any = "description bearerFormat",
     .texts = "type name in scheme openIdConnectUrl oauth2MetadataUrl",
     .flags = "deprecated",
     .objects = "flows"},
    {.texts = "authorizationUrl deviceAuthorizationUrl tokenUrl refreshUrl", .objects = "scopes"},
});

/// Gateways and generated servers act on these.
constexpr auto kActingExtensions = std::to_array<std::string_view>({
    "x-amazon-apigateway-api-key-source",
    "x-amazon-apigateway-auth",
    "x-amazon-apigateway-authorizer",
    "x-amazon-apigateway-authtype",
    "x-amazon-apigateway-binary-media-types",
    "x-amazon-apigateway-cors",
    "x-amazon-apigateway-gateway-responses",
    "x-amazon-apigateway-policy",
    "x-amazon-apigateway-request-validator",
    "x-amazon-apigateway-request-validators",
    "x-google-allow",
    "x-google-audiences",
    "x-google-issuer",
    "x-google-jwt-locations",
    "x-ms-header-collection-prefix",
    "x-ms-long-running-operation",
    "x-ms-pageable",
    "x-ms-parameterized-host",
    "x-ms-skip-url-encoding",
    "x-nullable",
    "x-servers",
});

/// It quotes operations, but only as a log of what other versions of the API change.
constexpr std::string_view kChangeLog = "x-github-breaking-changes";

bool lists(std::string_view names, std::string_view name) {
  for (std::size_t at = names.find(name); !name.empty() && at != std::string_view::npos;
       at = names.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || names[at - 1] == ' ') && (end == names.size() || names[end] == ' ')) {
      return !contains(name, " ");
    }
  }
  return false;
}

/// Whether something in the value has a request body, or responses by status.
bool holds_operation(const Value& value) {
  const auto is_response = [](const Member& entry) {
    return entry.value.is_object() &&
           (entry.key == "default" ||
            (entry.key.size() == 3 && parse_integer(entry.key.substr(0, 1))));
  };
  return value["requestBody"]["content"].is_object() ||
         any_of(value["responses"].members(), is_response) ||
         any_of(value.items(), holds_operation) ||
         any_of(value.members(), [](const Member& inner) { return holds_operation(inner.value); });
}

bool is_accounted_for(const Member& member, Object object, bool is_swagger) {
  const Fields& fields = kFields.at(static_cast<std::size_t>(object));
  const Value& value = member.value;
  const auto is = [&](std::string_view names, bool fits) {
    return (fits || value.is_null()) && lists(names, member.key);
  };
  if (is(fields.any, true) || is(fields.texts, value.is_string() || value.is_number()) ||
      is(fields.flags, value.is_boolean()) || is(fields.lists, value.is_array()) ||
      is(fields.objects, value.is_object()) || is(fields.swagger, is_swagger)) {
    return true;
  }
  if (!member.key.starts_with("x-")) {
    return object == Object::kMap;
  }
  return member.key == kChangeLog ||
         (!holds(kActingExtensions, member.key) && !holds_operation(value));
}

}  // namespace

void note_unread(const Part& part, Object object, Unread& unread, std::string_view prefix) {
  if (!part.get().is_object() && !part.get().is_null()) {
    unread.emplace(trim(prefix, "/"), part);
  }
  const bool is_swagger = part && part.document->root.find("swagger") != nullptr;
  for (const Member& member : part.get().members()) {
    if (!is_accounted_for(member, object, is_swagger)) {
      unread.emplace(std::string(prefix) + member.key, part.at(member));
    }
  }
}

}  // namespace semproof::openapi
