#include "gates/traffic/comparison/conformance.h"

#include <fmt/core.h>

#include "ledgers/traffic/secrets.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/number.h"

namespace semproof::traffic {
namespace {

class AsResponse final : public evaluate::Reading {
 public:
  bool refuses(const schema::Node& schema, const Value& instance) const override {
    return any_of(instance.members(),
                  [&](const Member& member) { return excuses(schema, member.key); });
  }

  bool excuses(const schema::Node& schema, std::string_view name) const override {
    const schema::ObjectKeywords* object = schema.keywords().object;
    const schema::Node* property = object == nullptr ? nullptr : object->property(name);
    return property != nullptr && property->source()["writeOnly"].as_boolean();
  }
};

/// A header is text, which its schema may read as a number, a boolean or a list.
std::vector<Value> readings_of(std::string_view text) {
  const auto typed = [](std::string_view part) {
    part = trim(part);
    if (Number::parse(part)) {
      return Value::number_from_text(std::string(part));
    }
    return part == "true" || part == "false" ? Value::boolean(part == "true") : text_value(part);
  };
  const std::vector<std::string_view> parts = split(text, ',');
  return {
      typed(text), text_value(text), Value::array(mapped(parts, typed)),
      Value::array(mapped(parts, [](std::string_view part) { return text_value(trim(part)); }))};
}

}  // namespace

Conformance::Conformance(openapi::Api api, const schema::Loader& load)
    : api_(std::move(api)),
      graph_({.dialect = api_.dialect, .lenient = true, .loader = api_.load ? api_.load : load}) {}

const evaluate::Reading& Conformance::as_response() {
  static const AsResponse kReading;
  return kReading;
}

const schema::Node& Conformance::schema_of(const openapi::Part& part) {
  const schema::Node*& known = schemas_[part.value];
  if (known == nullptr) {
    const schema::Node& schema = graph_.root(part.document, part.pointer);
    graph_.verify(schema);
    known = &schema;
  }
  return *known;
}

void Conformance::check_headers(const Exchange& exchange, const openapi::Message& response,
                                std::vector<Breach>& breaches) {
  for (const auto& [key, header] : response.headers) {
    const std::string name = to_lower_ascii(header.name);
    // OpenAPI says that a description of `Content-Type` is to be ignored.
    if (name == "content-type") {
      continue;
    }
    if (!any_of(exchange.headers, [&](const auto& given) { return given.first == name; })) {
      if (header.required) {
        breaches.push_back({Breach::Kind::kHeader,
                            fmt::format("the required header {} is missing", ticked(header.name)),
                            name});
      }
      continue;
    }
    const std::string text = header_value(exchange.headers, name);
    if (!header.schema || contains(header.style, "/") || contains(text, kRedacted) ||
        header.schema["type"].as_string() == "object") {
      continue;
    }
    const schema::Node& schema = schema_of(header.schema);
    const std::vector<Value> readings = readings_of(text);
    if (all_of(readings, [&](const Value& reading) {
          return evaluate::validate(schema, reading) == evaluate::Validity::kInvalid;
        })) {
      breaches.push_back(
          {Breach::Kind::kHeader,
           fmt::format("the header {} does not fit: {}", ticked(header.name),
                       evaluate::explain(schema, readings.front()).violations.front().message),
           name});
    }
  }
}

Described Conformance::describe(const Exchange& exchange, const openapi::Operation* operation) {
  if (operation == nullptr) {
    return {{{Breach::Kind::kOperation, "no operation for this request"}}};
  }
  const auto* response = openapi::response_for(*operation, std::to_string(exchange.status));
  if (response == nullptr) {
    return {{{Breach::Kind::kStatus,
              fmt::format("{} does not describe status {}", operation->name, exchange.status)}}};
  }
  Described described{.declares_content = !response->second->content.empty()};
  check_headers(exchange, *response->second, described.breaches);
  if (exchange.response.state == Body::State::kEmpty && exchange.media_type.empty()) {
    return described;
  }
  const auto* media = openapi::media_for(
      *response->second, exchange.media_type.empty() ? "application/json" : exchange.media_type);
  if (media == nullptr && described.declares_content) {
    described.breaches.push_back(
        {Breach::Kind::kMediaType,
         fmt::format("{} does not describe {} for status {}", operation->name, exchange.media_type,
                     exchange.status)});
  }
  // Text that happens to read as JSON, such as one line of NDJSON, is not what the schema is about.
  const bool is_json = exchange.response.is_json() && !exchange.media_type.ends_with("ndjson") &&
                       (exchange.media_type.empty() || exchange.media_type.ends_with("json") ||
                        (media != nullptr && contains(media->first, "*")));
  if (media != nullptr && media->second.schema && is_json) {
    described.body = &schema_of(media->second.schema);
  }
  return described;
}

std::vector<Breach> Conformance::breaches(const Exchange& exchange,
                                          const openapi::Operation* operation) {
  Described described = describe(exchange, operation);
  const evaluate::Options options{.assert_formats = true, .reading = &as_response()};
  if (described.body != nullptr && evaluate::validate(*described.body, exchange.response.json,
                                                      options) == evaluate::Validity::kInvalid) {
    for (const evaluate::Violation& each :
         evaluate::explain(*described.body, exchange.response.json, options).violations) {
      if (each.kind != evaluate::Violation::Kind::kUndecided) {
        described.breaches.push_back(
            {Breach::Kind::kBody, each.message, each.pointer, std::string(each.keyword)});
      }
    }
  }
  return std::move(described.breaches);
}

}  // namespace semproof::traffic
