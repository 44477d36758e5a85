#include <fmt/core.h>

#include <array>

#include "ledgers/openapi/api.h"
#include "ledgers/openapi/swagger.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"
#include "validator/schema/uri.h"

namespace semproof::openapi {
namespace {

constexpr int kMaxReferenceHops = 100;
constexpr std::size_t kMaxWaysIn = 256;
constexpr std::array<std::string_view, 8> kMethods{"get",     "put",  "post",  "delete",
                                                   "options", "head", "patch", "trace"};

/// `/a/{}` for `/a/{id}`; the variables' names are appended to `names`.
std::string shape_of(std::string_view path, std::vector<std::string>& names) {
  std::string shape;
  for (std::size_t open = path.find('{'); open != std::string_view::npos; open = path.find('{')) {
    const std::size_t close = std::min(path.find('}', open), path.size());
    shape.append(path.substr(0, open + 1));
    names.emplace_back(path.substr(open + 1, close - open - 1));
    path.remove_prefix(close);
  }
  return shape.append(path);
}

std::string text_of(const Value& value) {
  return std::string(value.is_number() ? value.number_text() : value.as_string());
}

std::vector<std::string> servers_of(const Value& holder) {
  return mapped(holder["servers"].items(),
                [](const Value& server) { return text_of(server["url"]); });
}

std::string fault_in_parameter(const Value& source) {
  for (const char* flag : {"required", "explode", "allowEmptyValue", "allowReserved"}) {
    if (!source[flag].is_null() && !source[flag].is_boolean()) {
      return fmt::format("its `{}` is not a boolean", flag);
    }
  }
  for (const char* keyword : {"type", "enum", "items"}) {
    if (source.find(keyword) != nullptr) {
      return fmt::format("its `{}` belongs under `schema`", keyword);
    }
  }
  return "";
}

class Reader {
 public:
  Reader(Api& api, const schema::Loader& load) : api_(api), load_(load) {}

  void read() {
    const Part paths = object_at(api_.root, "paths");
    const Part webhooks = object_at(api_.root, "webhooks");
    if (!paths && !webhooks && !api_.root.at("components")) {
      throw InputError(api_.root.location(), "this API description has no `paths`");
    }
    for (const Member& path : paths.get().members()) {
      if (!path.key.starts_with("x-")) {
        read_path(paths, path, "", "", false);
      }
    }
    for (const Member& hook : webhooks.get().members()) {
      read_path(webhooks, hook, "webhook ", "webhook ", true);
    }
  }

 private:
  static Part child(const Part& parent, const Member& member) {
    return {parent.document, &member.value, append_pointer(parent.pointer, member.key)};
  }

  /// Follows references, and demands an object. A null counts as an empty one, as YAML leaves it.
  Part object(Part part) const {
    for (int hop = 0; part["$ref"].is_string(); ++hop) {
      const Location where = part.at("$ref").location();
      const auto [resource, fragment] = schema::split_fragment(part["$ref"].as_string());
      Part target{part.document, nullptr, schema::percent_decode(fragment)};
      if (!resource.empty()) {
        const std::string uri = schema::resolve_uri(schema::uri_from_path(where.file), resource);
        target.document = load_(
            {uri, schema::scheme_of(uri).empty() ? schema::percent_decode(uri) : "", where.file});
      }
      target.value =
          target.document ? resolve_pointer(target.document->root, target.pointer) : nullptr;
      if (!target || hop == kMaxReferenceHops) {
        throw InputError(where,
                         fmt::format("$ref {} {}", to_json(part["$ref"]),
                                     target ? "goes round in a circle" : "leads nowhere"),
                         "correct the reference; nothing is fetched from the network");
      }
      part = std::move(target);
    }
    if (!part.get().is_object() && !part.get().is_null()) {
      throw InputError(part.location(), fmt::format("expected an object at {}, found {}",
                                                    part.pointer, abbreviate(part.get(), 40)));
    }
    return part;
  }

  Part object_at(const Part& parent, std::string_view key) const { return object(parent.at(key)); }

  static std::size_t length_of(const Part& list) {
    if (!list.get().is_array() && !list.get().is_null()) {
      throw InputError(list.location(), "expected an array at " + list.pointer);
    }
    return list.get().items().size();
  }

  Parameter read_parameter(const Part& source, std::string place, std::string name) const {
    Parameter parameter{source, std::move(place), std::move(name)};
    parameter.required = source["required"].as_boolean() || parameter.place == "path";
    parameter.schema = source.at("schema");
    parameter.fault = fault_in_parameter(source.get());
    const bool is_form = parameter.place == "query" || parameter.place == "cookie";
    parameter.style =
        source.at("style") ? source["style"].as_string() : (is_form ? "form" : "simple");
    parameter.explode =
        source.at("explode") ? source["explode"].as_boolean() : parameter.style == "form";
    const Part content = object_at(source, "content");
    for (const Member& media : content.get().members()) {
      parameter.schema = child(content, media).at("schema");
      parameter.style = media.key;
    }
    return parameter;
  }

  void read_parameters(const Part& holder, const std::vector<std::string>& variables,
                       Parameters& into) const {
    const Part list = holder.at("parameters");
    for (std::size_t index = 0; index < length_of(list); ++index) {
      const Part source = object(list.at(index));
      const std::string place = text_of(source["in"]);
      const std::string name = text_of(source["name"]);
      if (place.empty() || name.empty()) {
        throw InputError(source.location(), "a parameter needs a `name` and an `in`");
      }
      const auto variable = std::find(variables.begin(), variables.end(), name);
      std::string key = place == "header" ? to_lower_ascii(name) : name;
      key = place == "path" && variable != variables.end()
                ? std::to_string(variable - variables.begin())
                : key;
      into.insert_or_assign(place + " " + key, read_parameter(source, place, name));
    }
  }

  Message read_message(const Part& source) const {
    Message message{source, source["required"].as_boolean()};
    const Part content = object_at(source, "content");
    for (const Member& entry : content.get().members()) {
      const Part media = object(child(content, entry));
      message.content.emplace(replace_all(to_lower_ascii(entry.key), " ", ""),
                              Media{media, media.at("schema")});
    }
    const Part headers = object_at(source, "headers");
    for (const Member& entry : headers.get().members()) {
      message.headers.emplace(to_lower_ascii(entry.key),
                              read_parameter(object(child(headers, entry)), "header", entry.key));
    }
    return message;
  }

  /// An OAuth scheme is one for each of its flows.
  std::vector<Scheme> read_scheme(const std::string& name) const {
    const Part scheme =
        object_at(object_at(object_at(api_.root, "components"), "securitySchemes"), name);
    const std::string type = text_of(scheme["type"]);
    if (type == "apiKey") {
      const std::string place = text_of(scheme["in"]);
      const std::string key = text_of(scheme["name"]);
      return {
          {fmt::format("a key in {} {}", place, place == "header" ? to_lower_ascii(key) : key)}};
    }
    if (type == "http" || type == "basic") {
      return {{"HTTP " + (type == "basic" ? type : to_lower_ascii(scheme["scheme"].as_string()))}};
    }
    if (scheme["flows"].members().empty()) {
      return {{type.empty() ? name : type, name, text_of(scheme["openIdConnectUrl"])}};
    }
    return mapped(scheme["flows"].members(), [&](const Member& flow) {
      return Scheme{
          type + " " + flow.key, name,
          text_of(flow.value["authorizationUrl"]) + " " + text_of(flow.value["tokenUrl"])};
    });
  }

  std::vector<Requirement> read_security(const Part& operation, bool reversed) const {
    const Part list =
        operation.at("security") || reversed ? operation.at("security") : api_.root.at("security");
    std::vector<Requirement> requirements(length_of(list) == 0 ? 1 : 0);
    for (const Value& listed : list.get().items()) {
      std::vector<Requirement> ways(1);
      for (const Member& entry : listed.members()) {
        const std::vector<std::string> scopes = strings_of(entry.value);
        std::vector<Requirement> longer;
        for (const Scheme& scheme : read_scheme(entry.key)) {
          for (const Requirement& way : ways) {
            longer.emplace_back(way)[scheme].insert(scopes.begin(), scopes.end());
          }
        }
        if (longer.size() > kMaxWaysIn) {
          throw InputError(
              list.location(),
              fmt::format("this requirement combines flows in more than {} ways", kMaxWaysIn));
        }
        ways = std::move(longer);
      }
      append(requirements, std::move(ways));
    }
    return requirements;
  }

  void read_path(const Part& holder, const Member& entry, const std::string& key_prefix,
                 const std::string& name_prefix, bool reversed) {
    const Part item = object(child(holder, entry));
    std::vector<std::string> variables;
    const std::string shape = reversed ? entry.key : shape_of(entry.key, variables);
    for (const std::string_view method : kMethods) {
      if (!item.at(method)) {
        continue;
      }
      Operation operation{
          .source = object_at(item, method), .path = entry.key, .reversed = reversed};
      for (const char letter : method) {
        operation.method += static_cast<char>(letter - 'a' + 'A');
      }
      operation.name = name_prefix + operation.method + " " + entry.key;
      read_parameters(item, variables, operation.parameters);
      read_parameters(operation.source, variables, operation.parameters);
      operation.body = read_message(object_at(operation.source, "requestBody"));
      const Part responses = object_at(operation.source, "responses");
      for (const Member& response : responses.get().members()) {
        if (!response.key.starts_with("x-")) {
          operation.responses.emplace(replace_all(response.key, "x", "X"),
                                      read_message(object(child(responses, response))));
        }
      }
      operation.servers =
          servers_of((operation.source.at("servers") ? operation.source : item).get());
      operation.security = read_security(operation.source, reversed);
      std::string key = key_prefix + operation.method + " " + shape;
      key += api_.operations.contains(key) ? " " + entry.key : "";
      if (key_prefix.empty()) {
        read_callbacks(operation, key);
      }
      api_.operations.emplace(key, std::move(operation));
    }
  }

  void read_callbacks(const Operation& operation, const std::string& key) {
    const Part callbacks = object_at(operation.source, "callbacks");
    for (const Member& named : callbacks.get().members()) {
      const Part callback = object(child(callbacks, named));
      for (const Member& target : callback.get().members()) {
        if (!target.key.starts_with("x-")) {
          read_path(callback, target, key + " callback ", operation.name + " callback ", true);
        }
      }
    }
  }

  Api& api_;
  const schema::Loader& load_;
};

}  // namespace

Api read_api(std::shared_ptr<const Document> document, const schema::Loader& load) {
  const bool is_swagger = document->root.find("openapi") == nullptr;
  const std::string edition = text_of(document->root[is_swagger ? "swagger" : "openapi"]);
  if (is_swagger ? !edition.starts_with('2')
                 : edition != "3" && !edition.starts_with("3.0") && !edition.starts_with("3.1")) {
    throw InputError(
        document->locate(is_swagger ? "/swagger" : "/openapi"),
        fmt::format("semproof reads OpenAPI 3.0 and 3.1 and Swagger 2.0, not {}", quote(edition)));
  }
  if (is_swagger) {
    document = std::make_shared<const Document>(convert_swagger(*document));
  }
  const Value& root = document->root;
  Api api{.root = {std::move(document), &root}, .version = text_of(root["info"]["version"])};
  if (edition.starts_with("3.1")) {
    api.dialect = schema::dialect_from_uri(root["jsonSchemaDialect"].as_string())
                      .value_or(schema::Dialect::k2020);
  }
  api.servers = servers_of(root);
  Reader(api, load).read();
  return api;
}

}  // namespace semproof::openapi
