#include "gates/envelope/envelope.h"

#include <fmt/core.h>

#include "gates/config/sections/envelopes.h"
#include "gates/contracts/codes/load.h"
#include "gates/envelope/baseline.h"
#include "gates/envelope/own_profiles.h"
#include "gates/traffic/comparison/routes.h"
#include "gates/workspace/inputs.h"
#include "ledgers/codes/rules.h"
#include "ledgers/envelope/profiles.h"
#include "ledgers/envelope/rules.h"
#include "ledgers/traffic/har.h"
#include "ledgers/traffic/identifiers.h"
#include "ledgers/traffic/secrets.h"
#include "validator/base/sequence.h"
#include "validator/base/spelling.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"

namespace semproof::envelope {
namespace {

using traffic::Exchange;
using State = traffic::Body::State;

bool is_har_name(std::string_view path) { return to_lower_ascii(path).ends_with(".har"); }

std::vector<Exchange> read_responses(const std::string& path) {
  const std::vector<Document> documents =
      read_documents(read_input(path), input_name(path), {.keep_source = false});
  std::size_t index = 0;
  std::vector<Exchange> exchanges =
      documents.size() == 1 && (is_har_name(path) || traffic::is_har(documents[0].root))
          ? traffic::read_har(documents[0])
          : mapped(documents, [&](const Document& each) {
              return traffic::read_lone_response(each, index++);
            });
  traffic::redact_all(exchanges);
  return exchanges;
}

std::vector<Finding> unreadable(const Exchange& exchange, bool has_profile) {
  const traffic::Body& body = exchange.response;
  if (body.state == State::kEmpty && (!has_profile || exchange.status == 204 ||
                                      exchange.status / 100 == 3 || exchange.method == "HEAD")) {
    return {};
  }
  Finding finding(kResponseUnreadable, {}, "the response is not JSON");
  if (body.is_unknown()) {
    finding.message = body.state == State::kMissing
                          ? "the response's body is missing from the recording"
                          : "the response's body is truncated in the recording";
    finding.effect = Effect::kUndecided;
  } else {
    finding.message +=
        body.state == State::kMalformed
            ? ": " + body.fault
            : fmt::format(" but {}", body.state == State::kEmpty || exchange.media_type.empty()
                                         ? "empty or untyped"
                                         : exchange.media_type);
  }
  finding.severity = !body.is_unknown() && (has_profile || body.state == State::kMalformed)
                         ? Severity::kError
                         : Severity::kWarning;
  finding.identity = std::to_string(static_cast<int>(body.state));
  return {finding};
}

class EnvelopeCheck {
 public:
  explicit EnvelopeCheck(const Request& request)
      : request_(request), routes_(request.config), own_(request.allowed_paths) {
    if (const std::optional<std::string> name =
            request.ledger ? request.ledger : settings().ledger) {
      vocabulary_ = contracts::load_ledger(*name, request.config).vocabulary();
    }
  }

  Report run() {
    Report report{.command = "envelope"};
    const auto is_wanted = [](std::string_view path) {
      return is_har_name(path) || syntax_of(path) == Syntax::kJson ||
             syntax_of(path) == Syntax::kJsonLines;
    };
    for (const InputFile& file : expand_operands(request_.operands, is_wanted)) {
      const std::vector<Exchange> exchanges = read_responses(file.path);
      const traffic::Identifiers identifiers(exchanges);
      for (const Exchange& exchange : exchanges) {
        for (Finding& finding : exchange.is_asset() ? std::vector<Finding>() : check(exchange)) {
          place(finding, exchange, identifiers);
          report.findings.push_back(std::move(finding));
        }
      }
      report.subjects.push_back({.name = input_name(file.path)});
    }
    if (const std::optional<std::string> baseline =
            request_.baseline ? request_.baseline : settings().baseline) {
      apply_baseline(*baseline, request_.update_baseline, report.findings);
    } else if (request_.update_baseline) {
      throw InputError({}, "--update-baseline needs --baseline FILE");
    }
    conclude(report);
    return report;
  }

 private:
  [[nodiscard]] const EnvelopeSettings& settings() const {
    return request_.config.get<EnvelopeSettings>();
  }

  static void place(Finding& finding, const Exchange& exchange,
                    const traffic::Identifiers& identifiers) {
    const std::string inner = std::exchange(finding.location, exchange.location).pointer;
    if (exchange.location.pointer.starts_with("/log/")) {
      finding.message = fmt::format("{}: {}{}", exchange.name(), finding.message,
                                    inner.empty() ? "" : " (at " + inner + ")");
    } else if (const Value* part = resolve_pointer(exchange.response.json, inner)) {
      finding.location = {exchange.location.file, part->position(),
                          exchange.location.pointer + inner};
    }
    finding.subject = exchange.location.file;
    finding.fields.set("entries", Value::array({count_value(exchange.index)}))
        .set("route",
             Value::string(exchange.method.empty()
                               ? exchange.location.file
                               : exchange.method + " " + identifiers.shape_of(exchange.path())));
  }

  std::vector<Finding> check_by_profile(const Exchange& exchange, const std::string& named) {
    std::optional<Profile> profile =
        named.empty() ? profile_by_shape(exchange) : parse_profile(named);
    // A batch or a publication that is refused as a whole is answered as an error.
    if (exchange.status >= 400 && !named.empty() &&
        (profile == Profile::kBatch || profile == Profile::kReceipt)) {
      profile = profile_by_shape(exchange);
    } else if (!profile && !named.empty()) {
      ++judged_;
      return own_.check(named, exchange).findings;
    }
    ++(profile ? judged_ : unprofiled_);
    return profile ? check_profile(*profile, exchange) : std::vector<Finding>();
  }

  /// An OpenAPI description may declare CSV, an image or no body at all, and has headers to check.
  std::vector<Finding> check_other_than_json(const Exchange& exchange, const std::string& named) {
    if (named.empty() || parse_profile(named) || exchange.status == 0) {
      return unreadable(exchange, !named.empty());
    }
    OwnProfiles::Checked checked = own_.check(named, exchange);
    if (checked.needs_json) {
      append(checked.findings, unreadable(exchange, true));
    } else {
      ++judged_;
    }
    return std::move(checked.findings);
  }

  std::vector<Finding> check(const Exchange& exchange) {
    ++responses_;
    const std::string named = request_.profile.value_or(routes_.profile_for(exchange));
    if (!exchange.response.is_json()) {
      return named == "none" ? std::vector<Finding>() : check_other_than_json(exchange, named);
    }
    std::vector<Finding> findings =
        named == "none" ? std::vector<Finding>() : check_by_profile(exchange, named);
    for (const invariant::Invariant* each : routes_.invariants_for(exchange)) {
      ++judged_;
      if (std::optional<Finding> broken =
              invariant::check(*each, traffic::ExchangeBindings(exchange).get(), {})) {
        findings.push_back(*std::move(broken));
      }
    }
    if (vocabulary_) {
      ++judged_;
    }
    for (const traffic::CodeSite& site :
         vocabulary_ ? error_codes(exchange) : std::vector<traffic::CodeSite>()) {
      if (!std::binary_search(vocabulary_->begin(), vocabulary_->end(), site.code)) {
        Finding& finding =
            findings.emplace_back(codes::kCodeUnregistered, Location{.pointer = site.pointer},
                                  "the code " + site.code + " is not in the ledger");
        finding.identity = site.code;
        const std::optional<std::string> near = nearest_name(site.code, *vocabulary_);
        finding.hint = near ? "did you mean " + *near + "?" : "";
      }
    }
    return findings;
  }

  void conclude(Report& report) const {
    std::map<std::string, std::size_t> first_of_cause;
    std::vector<Finding> grouped;
    for (Finding& finding : report.findings) {
      const auto [at, added] = first_of_cause.try_emplace(
          fmt::format("{}\n{}\n{}\n{}\n{}", finding.subject, finding.rule->id, finding.identity,
                      finding.waiver, to_string(finding.severity)),
          grouped.size());
      if (added) {
        finding.fields.erase("route");
        grouped.push_back(std::move(finding));
      } else if (Value& entries = *grouped[at->second].fields.find("entries");
                 entries.items().back() != finding.fields["entries"].items()[0]) {
        entries.push_back(finding.fields["entries"].items()[0]);
        grouped[at->second].places.push_back({finding.location, finding.subject});
      }
    }
    report.findings = std::move(grouped);
    for (Subject& subject : report.subjects) {
      subject.valid = !any_of(report.findings, [&](const Finding& f) {
        return f.subject == subject.name && f.severity == Severity::kError && f.waiver.empty();
      });
    }
    report.verdict = std::max(verdict_of(report.findings),
                              judged_ == 0 ? Verdict::kNotMeasured : Verdict::kPass);
    report.summary =
        counted(responses_, "response") +
        (judged_ == 0 ? ", and no profile fits any; name one with --profile" : " read");
    if (unprofiled_ > 0) {
      report.notes.push_back(
          counted(unprofiled_, "response") +
          " had the shape of no profile; choose one for each route in semproof.yaml");
    }
  }

  const Request& request_;
  traffic::RouteTable routes_;
  OwnProfiles own_;
  std::optional<std::vector<std::string>> vocabulary_;
  std::size_t responses_ = 0;
  std::size_t judged_ = 0;
  std::size_t unprofiled_ = 0;
};

}  // namespace

Report run(const Request& request) { return EnvelopeCheck(request).run(); }

}  // namespace semproof::envelope
