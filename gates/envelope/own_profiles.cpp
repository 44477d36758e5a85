#include "gates/envelope/own_profiles.h"

#include "gates/judgement/judgement.h"
#include "gates/traffic/comparison/conformance.h"
#include "gates/traffic/comparison/routes.h"
#include "gates/workspace/files.h"
#include "ledgers/envelope/rules.h"
#include "ledgers/openapi/api.h"
#include "validator/base/sequence.h"

namespace semproof::envelope {
namespace {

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

Finding finding_of(const traffic::Breach& breach, const std::string& profile) {
  using Kind = traffic::Breach::Kind;
  Finding finding(breach.kind == Kind::kHeader ? kResponseHeader : kResponseUndescribed, {},
                  (breach.kind == Kind::kOperation ? profile + " has " : "") + breach.message);
  finding.identity = breach.kind == Kind::kHeader ? breach.place : finding.message;
  return finding;
}

}  // namespace

struct OwnProfiles::Description {
  Description(openapi::Api api, const schema::Loader& load) : conformance(std::move(api), load) {}

  traffic::Conformance conformance;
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
  return std::make_unique<Description>(openapi::read_api(document, load), load);
}

OwnProfiles::Checked OwnProfiles::check(const std::string& profile,
                                        const traffic::Exchange& exchange) {
  if (!descriptions_.contains(profile)) {
    descriptions_.emplace(profile, open(profile));
  }
  Description* description = descriptions_.at(profile).get();
  if (description == nullptr) {
    const sources::LoadedSchema& loaded = schemas_.get(profile);
    return exchange.response.is_json()
               ? Checked{check_schema(*loaded.root, *loaded.invariants, exchange, nullptr)}
               : Checked{.needs_json = true};
  }
  traffic::Conformance& conformance = description->conformance;
  const traffic::Described described =
      conformance.describe(exchange, conformance.api().route(exchange.method, exchange.path()));
  Checked checked{mapped(described.breaches,
                         [&](const traffic::Breach& each) { return finding_of(each, profile); })};
  const bool is_untyped = exchange.media_type.empty();
  checked.needs_json =
      described.declares_content && (is_untyped || exchange.media_type.ends_with("/json") ||
                                     exchange.media_type.ends_with("+json"));
  if (const schema::Node* schema = described.body) {
    append(checked.findings,
           check_schema(*schema, description->invariants.try_emplace(schema, *schema).first->second,
                        exchange, &traffic::Conformance::as_response()));
  }
  return checked;
}

}  // namespace semproof::envelope
