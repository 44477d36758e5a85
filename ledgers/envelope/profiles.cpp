#include "ledgers/envelope/profiles.h"

#include <fmt/core.h>

#include <array>

#include "ledgers/envelope/rules.h"
#include "validator/base/sequence.h"
#include "validator/evaluate/conformance.h"
#include "validator/evaluate/explain.h"

namespace semproof::envelope {
namespace {

constexpr std::array<std::string_view, 6> kNames{"envelope", "success", "error",
                                                 "batch",    "receipt", "problem"};

std::vector<Finding> check_shape(Profile profile, const Value& value, const std::string& pointer) {
  static const auto kSchemas = mapped(kNames, [](std::string_view name) {
    return &own_schema(fmt::format("envelope.schema.json#/$defs/{}", name));
  });
  const schema::Node& schema = *kSchemas.at(static_cast<std::size_t>(profile));
  return mapped(
      evaluate::explain(schema, value).violations, [&](const evaluate::Violation& violation) {
        Finding finding(
            kEnvelopeShape, {.pointer = pointer + violation.pointer},
            fmt::format("not a valid {} response: {}", to_string(profile), violation.message));
        finding.identity = fmt::format(
            "{} {} {}", to_string(profile), violation.keyword_path,
            violation.keyword == "required" || violation.keyword == "additionalProperties"
                ? violation.message
                : "");
        return finding;
      });
}

Finding status_finding(std::string message, const char* pointer) {
  Finding finding(kEnvelopeStatus, {.pointer = pointer}, std::move(message));
  finding.identity = pointer;
  return finding;
}

}  // namespace

std::string_view to_string(Profile profile) { return kNames.at(static_cast<std::size_t>(profile)); }

std::optional<Profile> parse_profile(std::string_view name) {
  const auto* at = std::find(kNames.begin(), kNames.end(), name);
  return at == kNames.end() ? std::nullopt
                            : std::optional(static_cast<Profile>(at - kNames.begin()));
}

std::optional<Profile> profile_by_shape(const traffic::Exchange& exchange) {
  const Value& body = exchange.response.json;
  const auto has = [&](std::string_view key) { return body.find(key) != nullptr; };
  if (traffic::is_batch(body)) {
    return traffic::asks_for_page(exchange) ? std::nullopt : std::optional(Profile::kBatch);
  }
  if (!find_receipt(body).second.empty() || has("landed") ||
      (has("success") && has("inserted") && has("updated"))) {
    return Profile::kReceipt;
  }
  if (exchange.media_type == "application/problem+json" ||
      (!has("success") && has("title") && has("status") && (has("type") || has("detail")) &&
       (exchange.status == 0 || exchange.status >= 400))) {
    return Profile::kProblem;
  }
  const bool only_its_keys =
      !body.members().empty() && all_of(body.members(), [](const Member& member) {
        return member.key == "success" || member.key == "data" || member.key == "error" ||
               member.key == "meta";
      });
  return only_its_keys || (has("success") && (has("data") || has("error")))
             ? std::optional(Profile::kEnvelope)
             : std::nullopt;
}

std::vector<Finding> check_profile(Profile profile, const traffic::Exchange& exchange) {
  const Value& body = exchange.response.json;
  if (profile == Profile::kEnvelope ||
      (profile == Profile::kBatch && traffic::is_batch(body["data"]))) {
    const bool failed = body["success"].is_boolean() ? !body["success"].as_boolean()
                                                     : body.find("error") != nullptr;
    profile = failed ? Profile::kError : Profile::kSuccess;
  }
  const auto [receipt, pointer] =
      profile == Profile::kReceipt ? find_receipt(body) : std::pair(&body, std::string());
  std::vector<Finding> findings = check_shape(profile, *receipt, pointer);
  const Value* request = exchange.request.is_json() ? &exchange.request.json : nullptr;
  if (traffic::is_batch(body["data"]) && !traffic::asks_for_page(exchange)) {
    for (Finding& finding : check_batch(body["data"], request)) {
      finding.location.pointer.insert(0, "/data");
      findings.push_back(std::move(finding));
    }
  }
  if (profile == Profile::kBatch) {
    append(findings, check_batch(body, request));
  } else if (profile == Profile::kReceipt) {
    append(findings, check_receipt(body));
  } else if (profile == Profile::kSuccess && exchange.status >= 400 &&
             body["success"].as_boolean()) {
    findings.push_back(status_finding(
        fmt::format("a success travels with status {}", exchange.status), "/success"));
  } else if (profile == Profile::kProblem && exchange.status != 0 &&
             body["status"].as_integer(exchange.status) != exchange.status) {
    findings.push_back(status_finding(fmt::format("status is {}, and the response's is {}",
                                                  body["status"].as_integer(), exchange.status),
                                      "/status"));
  }
  return findings;
}

}  // namespace semproof::envelope
