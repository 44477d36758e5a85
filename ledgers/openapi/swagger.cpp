#include "ledgers/openapi/swagger.h"

#include <array>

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
  constexpr std::array<std::string_view, 8> kOwn{
      "name",       "in",       "required",         "description", "allowEmptyValue",
      "deprecated", "x-sunset", "x-stability-level"};
  Value result = placed(Value::object(), parameter);
  Value schema = result;
  for (const Member& member : parameter.members()) {
    (holds(kOwn, member.key) ? result : schema).append(member.key, member.value);
  }
  schema.erase("collectionFormat");
  if (parameter["type"].as_string() == "array") {
    const std::string_view format = parameter["collectionFormat"].as_string();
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
      scheme.value.set("flows", Value().set(name, scheme.value));
    }
  }
  return schemes;
}

class Conversion {
 public:
  explicit Conversion(const Document& swagger) : name_(swagger.name), old_(swagger.root) {
    respell(old_);
  }

  Value run() {
    Value root = old_;
    root.set("components", Value().set("securitySchemes", with_flows(old_["securityDefinitions"])));
    const std::string host(old_["host"].as_string());
    const std::string url =
        (host.empty() ? "" : "//" + host) + std::string(old_["basePath"].as_string());
    std::vector<std::string> urls = mapped(old_["schemes"].items(), [&](const Value& scheme) {
      return std::string(scheme.as_string()) + ":" + url;
    });
    urls.resize(urls.empty() && !url.empty() ? 1 : urls.size(), url);
    root.set("servers", Value::array(mapped(urls, [](const std::string& each) {
               return Value(Value().set("url", Value::string(each)));
             })));
    Value* paths = root.find("paths");
    for (Member& path : paths == nullptr ? std::span<Member>() : paths->mutable_members()) {
      const Value shared = path.value["parameters"];
      path.value.erase("parameters");
      for (Member& entry : path.value.mutable_members()) {
        if (entry.value.is_object() && !entry.key.starts_with("x-")) {
          convert_operation(entry.value, shared);
        }
      }
    }
    return root;
  }

 private:
  const Value& resolved(const Value& value) const {
    const std::string_view reference = value["$ref"].as_string();
    const Value* target = reference.starts_with('#')
                              ? resolve_pointer(old_, schema::percent_decode(reference.substr(1)))
                              : nullptr;
    if (!reference.empty() && target == nullptr) {
      throw InputError({name_, value.position()},
                       "this parameter or response is not in the Swagger file",
                       "in Swagger 2.0, only schemas may lie in other files");
    }
    return *(target == nullptr ? &value : target);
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

  void convert_parameters(Value& operation, const std::vector<const Value*>& given) const {
    Value parameters = Value::array();
    Value fields;
    Value encoding;
    Value required = Value::array();
    for (const Value* parameter : given) {
      const std::string_view place = (*parameter)["in"].as_string();
      if (place == "body") {
        Value body = placed(Value::object(), *parameter);
        body.set("required", (*parameter)["required"])
            .set("content",
                 content(operation, "consumes", (*parameter)["schema"], "application/json"));
        operation.set("requestBody", std::move(body));
      } else if (place == "formData") {
        const Value field = with_schema(*parameter);
        fields.set(field["name"].as_string(), field["schema"]);
        encoding.set(field["name"].as_string(),
                     Value().set("style", field["style"]).set("explode", field["explode"]));
        if ((*parameter)["required"].as_boolean()) {
          required.push_back((*parameter)["name"]);
        }
      } else {
        parameters.push_back(with_schema(*parameter));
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

  void convert_operation(Value& operation, const Value& shared) const {
    const Value own = operation["parameters"];
    const auto resolve = [this](const Value& parameter) { return &resolved(parameter); };
    std::vector<const Value*> given = mapped(shared.items(), resolve);
    append(given, mapped(own.items(), resolve));
    convert_parameters(operation, given);
    Value* responses = operation.find("responses");
    for (Member& entry :
         responses == nullptr ? std::span<Member>() : responses->mutable_members()) {
      Value response = resolved(entry.value);
      if (const Value* schema = response.find("schema")) {
        response.set("content", content(operation, "produces", *schema, "application/json"));
      }
      Value* headers = response.find("headers");
      for (Member& header : headers == nullptr ? std::span<Member>() : headers->mutable_members()) {
        header.value = with_schema(header.value);
      }
      entry.value = std::move(response);
    }
  }

  std::string name_;
  Value old_;
};

}  // namespace

Document convert_swagger(const Document& swagger) {
  return {swagger.name, Conversion(swagger).run()};
}

}  // namespace semproof::openapi
