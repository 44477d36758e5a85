#include "gates/envelope/own_profiles.h"

#include <fmt/core.h>

#include "gates/judgement/judgement.h"
#include "gates/traffic/comparison/routes.h"
#include "gates/workspace/files.h"
#include "ledgers/envelope/rules.h"
#include "ledgers/openapi/api.h"
#include "validator/base/sequence.h"

namespace semproof::envelope {
namespace {

/// A response need not have what is `writeOnly`, and must not.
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

std::vector<Finding> check_schema(const schema::Node& schema,
                                  const invariant::SchemaInvariants& invariants,
                                  const traffic::Exchange& exchange,
                                  const evaluate::Reading* reading) {
  std::vector<Finding> findings =
      mapped(evaluate::explain(schema, exchange.response.json, {.reading = reading}).violations,
             [](const evaluate::Violation& each) {
               Finding finding = judgement::violation_finding(each, "");
               finding.identity = each.schema->pointer() + " " + std::string(each.keyword) +
                                  (each.keyword == "required" ? each.message : "");
               return finding;
             });
  return findings.empty() ? invariants.check(traffic::ExchangeBindings(exchange).get(), "")
                          : findings;
}

std::vector<Finding> undescribed(std::string message) {
  Finding finding(kResponseUndescribed, {}, std::move(message));
  finding.identity = finding.message;
  return {finding};
}

}  // namespace

struct OwnProfiles::Description {
  openapi::Api api;
  schema::Graph graph;
  std::map<const schema::Node*, invariant::SchemaInvariants> invariants{};
};

OwnProfiles::OwnProfiles(const std::vector<std::string>& allowed_paths)
    : schemas_({.allowed_paths = allowed_paths}) {
  roots_.add_with_repository(".");
  for (const std::string& folder : allowed_paths) {
    roots_.add(folder);
  }
}

OwnProfiles::~OwnProfiles() = default;

std::unique_ptr<OwnProfiles::Description> OwnProfiles::open(const std::string& profile) {
  if (!is_file(profile.substr(0, profile.find('#')))) {
    throw InputError({profile}, "this is neither a file nor a built-in profile",
                     "use envelope, success, error, batch, receipt or problem, a JSON Schema, or "
                     "an OpenAPI description");
  }
  const auto document =
      is_file(profile) ? std::make_shared<const Document>(load_document(profile)) : nullptr;
  if (!document || !openapi::claims_to_be_api(document->root)) {
    return nullptr;
  }
  roots_.add_with_repository(parent_path(profile));
  const schema::Loader load =
      [this](const schema::Request& request) -> std::shared_ptr<const Document> {
    if (!is_file(request.path)) {
      return nullptr;
    }
    roots_.require(request.path, request.referrer);
    return std::make_shared<const Document>(load_document(request.path));
  };
  openapi::Api api = openapi::read_api(document, load);
  const schema::Dialect dialect = api.dialect;
  return std::make_unique<Description>(Description{
      std::move(api), schema::Graph({.dialect = dialect, .lenient = true, .loader = load})});
}

std::vector<Finding> OwnProfiles::check(const std::string& profile,
                                        const traffic::Exchange& exchange) {
  if (!descriptions_.contains(profile)) {
    descriptions_.emplace(profile, open(profile));
  }
  Description* description = descriptions_.at(profile).get();
  if (description == nullptr) {
    const sources::LoadedSchema& loaded = schemas_.get(profile);
    return check_schema(*loaded.root, *loaded.invariants, exchange, nullptr);
  }
  const openapi::Operation* operation = description->api.route(exchange.method, exchange.path());
  if (operation == nullptr) {
    return undescribed(profile + " has no operation for this request");
  }
  const auto* response = openapi::response_for(*operation, std::to_string(exchange.status));
  if (response == nullptr) {
    return undescribed(
        fmt::format("{} does not describe status {}", operation->name, exchange.status));
  }
  const auto* media = openapi::media_for(
      response->second, exchange.media_type.empty() ? "application/json" : exchange.media_type);
  if (media == nullptr && !response->second.content.empty()) {
    return undescribed(fmt::format("{} does not describe {} for status {}", operation->name,
                                   exchange.media_type, exchange.status));
  }
  if (media == nullptr || !media->second.schema) {
    return {};
  }
  const schema::Node& schema =
      description->graph.root(media->second.schema.document, media->second.schema.pointer);
  description->graph.verify(schema);
  const AsResponse reading;
  return check_schema(schema, description->invariants.try_emplace(&schema, schema).first->second,
                      exchange, &reading);
}

}  // namespace semproof::envelope
