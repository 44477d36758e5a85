#include "ledgers/openapi/swagger.h"

#include <array>
#include <mutex>

#include "ledgers/openapi/references.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/document/pointer.h"
#include "validator/schema/uri.h"

namespace semproof::openapi {
namespace {

Value placed(Value value, const Value& origin) {
  value.set_position(origin.position());
  return value;
}

void respell(Value& value) {
  for (Value& item : value.mutable_items()) {
    respell(item);
  }
  if (value["type"].as_string() == "file" && value.find("format") == nullptr) {
    value.set("format", placed(Value::string("binary"), value["type"]));
  }
  for (Member& member : value.mutable_members()) {
    if (member.key == "x-nullable" && member.value.is_boolean()) {
      member.key = "nullable";
    } else if (member.key == "type" && member.value.as_string() == "file") {
      member.value = placed(Value::string("string"), member.value);
    } else if (member.key == "discriminator" && member.value.is_string()) {
      member.value = placed(Value().set("propertyName", member.value), member.value);
    }
    respell(member.value);
  }
}

/// In Swagger, a parameter or a header is its own schema.
Value with_schema(const Value& parameter) {
  constexpr auto kOwn = std::to_array<std::string_view>(
      {"name", "in", "required", "description", "allowEmptyValue", "deprecated", "x-sunset",
       "x-stability-level", "x-ms-skip-url-encoding", "x-ms-header-collection-prefix"});
  Value result = placed(Value::object(), parameter);
  Value schema = result;
  for (const Member& member : parameter.members()) {
    (holds(kOwn, member.key) ? result : schema).append(member.key, member.value);
  }
  // One that is unknown stays in the schema, where a change to it is not measured.
  const std::string_view format = parameter["collectionFormat"].as_string();
  if (holds(std::array{"csv", "ssv", "tsv", "pipes", "multi"}, format)) {
    schema.erase("collectionFormat");
  }
  if (parameter["type"].as_string() == "array") {
    result.set("explode", Value::boolean(format == "multi"));
    if (format == "ssv" || format == "pipes" || format == "tsv") {
      result.set("style", text_value(format == "tsv"
                                         ? "tabDelimited"
                                         : (format == "ssv" ? "spaceDelimited" : "pipeDelimited")));
    }
  }
  return result.set("schema", std::move(schema));
}

Value with_flows(Value schemes) {
  for (Member& scheme : schemes.mutable_members()) {
    const std::string flow(scheme.value["flow"].as_string());
    if (!flow.empty()) {
      const std::string name = flow == "application"
                                   ? "clientCredentials"
                                   : (flow == "accessCode" ? "authorizationCode" : flow);
      Value details = placed(Value::object(), scheme.value);
      for (const char* key : {"authorizationUrl", "tokenUrl", "scopes"}) {
        details.set(key, scheme.value[key]);
        scheme.value.erase(key);
      }
      scheme.value.erase("flow");
      scheme.value.set("flows", Value().set(name, std::move(details)));
    }
  }
  return schemes;
}

/// Makes a copy from another file fit into the main one, at `position`. `file` is that other file,
/// as the main one would refer to it. Schemas stay where they are, so that findings point there.
void adopt(Value& value, const std::string& file, const std::string& pointer, Position position) {
  value.set_position(position);
  for (std::size_t index = 0; index < value.items().size(); ++index) {
    adopt(value.mutable_items()[index], file, append_pointer(pointer, index), position);
  }
  for (Member& member : value.mutable_members()) {
    member.position = position;
    const std::string inner = append_pointer(pointer, member.key);
    if (member.key == "schema" && member.value.is_object()) {
      member.value =
          Value().set("$ref", Value::string(file + "#" + schema::fragment_from_pointer(inner)));
      member.value.set_position(position);
    } else if (member.key == "$ref" && member.value.is_string()) {
      const auto [resource, fragment] = schema::split_fragment(member.value.as_string());
      member.value = Value::string((resource.empty() ? file : schema::resolve_uri(file, resource)) +
                                   "#" + std::string(fragment));
      member.value.set_position(position);
    } else {
      adopt(member.value, file, inner, position);
    }
  }
}

std::shared_ptr<const Document> respelt(const Document& document) {
  auto copy = std::make_shared<Document>(document);
  respell(copy->root);
  return copy;
}

bool is_operation(const Member& field) {
  return field.value.is_object() &&
         holds(std::array{"get", "put", "post", "delete", "options", "head", "patch", "trace",
                          "x-amazon-apigateway-any-method"},
               field.key);
}

class Conversion {
 public:
  Conversion(const Document& swagger, const schema::Loader& load)
      : document_(respelt(swagger)), old_(document_->root), references_(load) {}

  Value run() {
    Value root = old_;
    root.set("servers", servers(old_["schemes"]));
    for (const char* field : {"paths", "x-ms-paths", "x-webhooks"}) {
      Value* paths = root.find(field);
      if (paths == nullptr) {
        continue;
      }
      *paths = resolved(*paths);
      for (Member& path : paths->mutable_members()) {
        if (!path.key.starts_with("x-")) {
          convert_path(path.value);
        }
      }
    }
    root.set("components", Value()
                               .set("securitySchemes", with_flows(old_["securityDefinitions"]))
                               .set("parameters", unused("parameters"))
                               .set("responses", unused("responses")));
    return root;
  }

 private:
  [[nodiscard]] Value servers(const Value& schemes) const {
    const std::string host = text_of(old_["host"]);
    const std::string url = (host.empty() ? "" : "//" + host) + text_of(old_["basePath"]);
    std::vector<std::string> urls = mapped(strings_of(schemes), [&](const std::string& scheme) {
      return scheme + (host.empty() ? "://" : ":") + url;
    });
    if (urls.empty() && !url.empty()) {
      urls.push_back(url);
    }
    return Value::array(mapped(urls, [](const std::string& each) {
      return Value(Value().set("url", Value::string(each)));
    }));
  }

  /// Copies of the value and of each that its `$ref` leads through, as if all were in this file.
  std::vector<Value> layers(const Value& value) {
    std::vector<Value> copies;
    std::string file;
    std::string_view way;
    for (const Part& layer : references_.chain({document_, &value})) {
      if (!way.empty()) {
        file = schema::resolve_uri(file, way);
      }
      way = schema::split_fragment(layer["$ref"].as_string()).resource;
      copies.push_back(layer.get());
      if (layer.document != document_) {
        adopt(copies.back(), file, layer.pointer, value.position());
      }
    }
    return copies;
  }

  Value resolved(const Value& value) {
    if (!value["$ref"].is_string()) {
      return value;
    }
    return std::move(layers(value).back());
  }

  void convert_path(Value& item) {
    if (item["$ref"].is_string()) {
      Value merged = placed(Value::object(), item);
      for (const Value& layer : layers(item)) {
        for (const Member& field : layer.members()) {
          // A field on both sides of the `$ref` is undefined. Under this name it stays unread.
          if (field.key != "$ref") {
            merged.append(merged.find(field.key) ? "$ref/" + field.key : field.key, field.value);
          }
        }
      }
      item = std::move(merged);
    }
    const Value shared = item["parameters"];
    if (shared.is_array()) {
      item.erase("parameters");
    }
    for (Member& field : item.mutable_members()) {
      if (is_operation(field)) {
        field.value = resolved(field.value);
        convert_operation(field.value, shared);
      }
    }
  }

  Value unused(std::string_view section) {
    Value entries = Value::object();
    for (const Member& entry : old_[section].members()) {
      Value operation;
      if (!references_.reached(entry.value)) {
        operation = placed(Value::object(), entry.value);
        operation.set(section, section == "parameters" ? Value::array({entry.value})
                                                       : Value().set("default", entry.value));
        try {
          convert_operation(operation, {});
        } catch (const InputError&) {
          operation = entry.value;  // Nothing uses it, so its fault stops nothing.
        }
      }
      entries.append(entry.key, std::move(operation));
    }
    return entries;
  }

  Value content(const Value& operation, std::string_view key, const Value& schema,
                const char* fallback) const {
    std::vector<std::string> types =
        strings_of(operation.find(key) != nullptr ? operation[key] : old_[key]);
    if (types.empty()) {
      types.emplace_back(fallback);
    }
    Value result = Value::object();
    for (const std::string& type : types) {
      result.set(type, placed(Value().set("schema", schema), schema));
    }
    return result;
  }

  void convert_parameters(Value& operation, const std::vector<Value>& given) const {
    Value parameters = Value::array();
    Value fields;
    Value encoding;
    Value required = Value::array();
    for (const Value& parameter : given) {
      const std::string_view place = parameter["in"].as_string();
      if (place == "body") {
        Value body = parameter;
        for (const char* key : {"name", "in", "schema"}) {
          body.erase(key);
        }
        body.set("content",
                 content(operation, "consumes", parameter["schema"], "application/json"));
        operation.set("requestBody", std::move(body));
      } else if (place == "formData") {
        const Value field = with_schema(parameter);
        Value schema = field["schema"];
        Value style = Value().set("style", field["style"]).set("explode", field["explode"]);
        for (const char* key : {"deprecated", "x-sunset", "x-stability-level"}) {
          if (field.find(key) != nullptr) {
            schema.set(key, field[key]);
          }
        }
        if (field["allowEmptyValue"].as_boolean()) {
          style.set("allowEmptyValue", field["allowEmptyValue"]);
        }
        fields.set(field["name"].as_string(), std::move(schema));
        encoding.set(field["name"].as_string(), std::move(style));
        if (parameter["required"].as_boolean()) {
          required.push_back(parameter["name"]);
        }
      } else {
        parameters.push_back(with_schema(parameter));
      }
    }
    if (fields.is_object()) {
      Value schema = placed(Value::object(), operation);
      Value body = schema;
      schema.set("type", Value::string("object")).set("properties", fields);
      if (!required.items().empty()) {
        schema.set("required", required);
      }
      body.set("required", Value::boolean(!required.items().empty()))
          .set("content",
               content(operation, "consumes", schema, "application/x-www-form-urlencoded"));
      for (Member& media : body.find("content")->mutable_members()) {
        media.value.set("encoding", encoding);
      }
      operation.set("requestBody", std::move(body));
    }
    operation.set("parameters", std::move(parameters));
  }

  /// The operation's own, and those of its path that it does not override.
  std::vector<Value> parameters_of(const Value& operation, const Value& shared) {
    const auto resolve = [this](const Value& parameter) { return resolved(parameter); };
    const std::vector<Value> own = mapped(operation["parameters"].items(), resolve);
    std::vector<Value> given = mapped(shared.items(), resolve);
    std::erase_if(given, [&](const Value& general) {
      return any_of(own, [&](const Value& special) {
        return special["in"] == general["in"] && special["name"] == general["name"];
      });
    });
    append(given, own);
    return given;
  }

  void convert_operation(Value& operation, const Value& shared) {
    if (operation["parameters"].is_array() || operation["parameters"].is_null()) {
      convert_parameters(operation, parameters_of(operation, shared));
    }
    if (operation.find("schemes") != nullptr) {
      operation.set("servers", servers(operation["schemes"]));
    }
    Value* responses = operation.find("responses");
    for (Member& entry :
         responses == nullptr ? std::span<Member>() : responses->mutable_members()) {
      if (entry.key.starts_with("x-")) {
        continue;
      }
      Value response = resolved(entry.value);
      if (const Value* schema = response.find("schema")) {
        response.set("content", content(operation, "produces", *schema, "application/json"));
      }
      Value* headers = response.find("headers");
      for (Member& header : headers == nullptr ? std::span<Member>() : headers->mutable_members()) {
        header.value = with_schema(resolved(header.value));
      }
      entry.value = std::move(response);
    }
  }

  std::shared_ptr<const Document> document_;
  const Value& old_;
  References references_;
};

}  // namespace

Document convert_swagger(const Document& swagger, const schema::Loader& load) {
  return {swagger.name, Conversion(swagger, load).run()};
}

schema::Loader swagger_loader(schema::Loader load) {
  struct Copies {
    std::mutex mutex;
    std::map<std::string, std::shared_ptr<const Document>> by_name;
  };
  return [load = std::move(load), copies = std::make_shared<Copies>()](
             const schema::Request& request) -> std::shared_ptr<const Document> {
    const std::shared_ptr<const Document> found = load ? load(request) : nullptr;
    if (!found) {
      return nullptr;
    }
    const std::scoped_lock lock(copies->mutex);
    std::shared_ptr<const Document>& copy = copies->by_name[found->name];
    if (!copy) {
      copy = respelt(*found);
    }
    return copy;
  };
}

}  // namespace semproof::openapi
