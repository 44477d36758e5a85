#include "gates/contracts/foreign.h"

#include <array>
#include <utility>

#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts {
namespace {

using Format = std::pair<std::string_view, std::string_view>;

constexpr std::string_view kGraphQl = "a GraphQL schema";

constexpr auto kByEnding = std::to_array<Format>({
    {".proto", "a Protocol Buffers definition"},
    {".graphql", kGraphQl},
    {".graphqls", kGraphQl},
    {".gql", kGraphQl},
    {".avsc", "an Avro schema"},
    {".avdl", "an Avro protocol"},
    {".avpr", "an Avro protocol"},
    {".xsd", "an XML Schema"},
    {".wsdl", "a WSDL description"},
    {".thrift", "a Thrift definition"},
    {".raml", "a RAML description"},
    {".apib", "an API Blueprint"},
    {".smithy", "a Smithy model"},
    {".tsp", "a TypeSpec definition"},
    {".capnp", "a Cap'n Proto schema"},
    {".fbs", "a FlatBuffers schema"},
});

/// Formats whose top has a key of their own name, with a version.
constexpr auto kByVersionKey = std::to_array<Format>({
    {"asyncapi", "an AsyncAPI document"},
    {"openrpc", "an OpenRPC document"},
    {"smithy", "a Smithy model"},
    {"swaggerVersion", "a Swagger 1 description"},
    {"discoveryVersion", "a Google API discovery document"},
});

bool is_version(const Value& value) {
  const std::string_view text = trim_start(value.as_string(), "v");
  return value.is_number() || (!text.empty() && text.front() >= '0' && text.front() <= '9');
}

bool is_crd(const Value& root) {
  const std::string_view kind = root["kind"].as_string();
  return root.find("apiVersion") != nullptr &&
         (kind == "CustomResourceDefinition" || kind == "CompositeResourceDefinition" ||
          (kind.ends_with("List") && any_of(root["items"].items(), is_crd)));
}

}  // namespace

std::string_view foreign_by_name(std::string_view path) {
  const Format* format =
      first_of(kByEnding, [path](const Format& each) { return path.ends_with(each.first); });
  return format != nullptr ? format->second : "";
}

bool declares_foreign(std::string_view path, std::string_view text) {
  constexpr auto kDefinitions =
      std::to_array<std::string_view>({"type ", "input ", "enum ", "interface ", "union ",
                                       "scalar ", "schema ", "extend ", "directive "});
  return foreign_by_name(path) != kGraphQl || any_of(split_lines(text), [&](std::string_view line) {
           return any_of(kDefinitions,
                         [&](std::string_view word) { return line.starts_with(word); });
         });
}

std::string_view foreign_document(const Value& root) {
  // A package.json may hold a tool's settings under the tool's name.
  const bool is_described = root.find("info") != nullptr || root.find("shapes") != nullptr ||
                            root.find("apis") != nullptr || root.find("resources") != nullptr ||
                            root.find("channels") != nullptr ||
                            root.find("components") != nullptr || root.find("methods") != nullptr;
  for (const auto& [key, name] : kByVersionKey) {
    if (is_described && is_version(root[key])) {
      return name;
    }
  }
  if (is_crd(root)) {
    return "a Kubernetes CRD";
  }
  if (root["type"].as_string() == "record" && root["fields"].is_array()) {
    return "an Avro schema";
  }
  if (root["__schema"].is_object() || root["data"]["__schema"].is_object()) {
    return kGraphQl;
  }
  return "";
}

}  // namespace semproof::contracts
