#include "gates/contracts/openapi/operation.h"

#include <fmt/core.h>

#include <set>

#include "gates/config/config.h"
#include "gates/config/sections/openapi.h"
#include "gates/contracts/openapi/comparison.h"
#include "gates/contracts/openapi/rules.h"
#include "gates/contracts/openapi/security.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/causes/rules.h"
#include "validator/document/pointer.h"

namespace semproof::contracts {
namespace {

using openapi::Operation;
using openapi::Requirement;

bool breaks(const Finding& finding) { return finding.breaking; }

/// Those that have no counterpart too, so that their faults are found, and they count as used.
void read_schemas(const Operation& operation, ApiSchemas& schemas) {
  const auto read_parameters = [&](const openapi::Parameters& parameters) {
    for (const auto& [key, parameter] : parameters) {
      schemas.read(parameter.schema);
    }
  };
  std::vector<const openapi::Message*> messages =
      mapped(operation.responses, [](const auto& entry) { return entry.second.get(); });
  messages.push_back(&operation.body);
  for (const openapi::Message* message : messages) {
    for (const auto& [type, media] : message->content) {
      schemas.read(media.schema);
      schemas.read(media.item_schema);
      read_parameters(media.headers);
    }
    read_parameters(message->headers);
  }
  read_parameters(operation.parameters);
}

/// What is gone need not be sound. A fault in what is not shows when that is compared.
void read_what_is_sound(const Operation& operation, ApiSchemas& schemas) {
  try {
    read_schemas(operation, schemas);
  } catch (const InputError&) {
    return;
  }
}

Finding added(const Operation& now) {
  Finding finding = change_finding(kOperationAdded, now.source.location(), now.name + " was added",
                                   Effect::kWidening, Level::kMinor);
  finding.before = "absent";
  finding.after = "present";
  return finding;
}

Finding removed(const Operation& old, const Lifecycle& lifecycle) {
  const std::optional<std::string> excuse = lifecycle.excuse_for_removing(old.source.get());
  Finding finding = change_finding(kOperationRemoved, old.source.location(),
                                   old.name + " was removed" + (excuse ? " " + *excuse : ""),
                                   Effect::kNarrowing, excuse ? Level::kMinor : Level::kMajor);
  finding.witness =
      Value().set("method", Value::string(old.method)).set("path", Value::string(old.path));
  finding.before = "present";
  finding.after = "absent";
  return finding;
}

}  // namespace

ApiJudges::ApiJudges(openapi::Api& before, openapi::Api& after, const Options& options,
                     std::array<Describe, 2> describe, SameFiles* same_files)
    : before(before),
      after(after),
      options(options),
      same_files(same_files),
      has_tolerant_clients(
          options.tolerant_clients ||
          (options.config != nullptr && options.config->get<OpenApiSettings>().tolerant_clients)),
      payloads(before, after, std::move(describe)),
      lifecycle(options),
      texts(before, after) {}

causes::Options ApiJudges::weighing(causes::Options given, bool is_input) const {
  given.role = is_input ? Role::kInput : Role::kOutput;
  given.view = is_input ? causes::View::kRequest : causes::View::kResponse;
  given.strict = options.strict;
  given.tolerant = has_tolerant_clients;
  given.whole_witnesses = false;
  given.is_one_of_many = true;
  return given;
}

void ApiJudges::hint_at_tolerance(std::vector<Finding>& findings, bool is_input) const {
  if (has_tolerant_clients || is_input) {
    return;
  }
  // Where a value came in place of another, tolerance would not help.
  std::set<Location> losses;
  for (const Finding& finding : findings) {
    if (finding.effect == Effect::kNarrowing && finding.rule != &causes::kTypeChanged) {
      losses.insert(finding.location);
    }
  }
  const std::array rules{&causes::kValueAccepted, &causes::kAlternativeAdded,
                         &causes::kDiscriminatorChanged};
  for (Finding& finding : findings) {
    if (finding.breaking && finding.effect == Effect::kWidening && holds(rules, finding.rule) &&
        !losses.contains(finding.location)) {
      finding.hint =
          "if your clients put up with values that they do not know, set "
          "`openapi.tolerant-clients: true`, and this is minor";
    }
  }
}

std::vector<Finding> OperationComparison::run(bool has_same_messages) {
  const Leg request{"request", "", !after_.reversed};
  add_all({}, judges_.lifecycle.compare(before_.source, after_.source, "the operation"));
  if (!has_same_messages) {
    compare_request_parameters(request);
    compare_body(request);
    compare_responses();
  }
  compare_security(request);
  compare_urls();
  compare_ids();
  add_all({}, judges_.texts.compare(before_.unread, after_.unread, "the operation"));
  return std::move(findings_);
}

Finding& OperationComparison::add(const Leg& leg, Finding finding) {
  finding.identity = finding.identity.empty() ? finding.message : finding.identity;
  finding.identity += leg.is_input ? " in" : " out";
  const bool names_leg = !leg.name.empty() && !after_.method.empty();
  finding.message =
      fmt::format("{}{}: {}", after_.name, names_leg ? ", " + leg.name : "", finding.message);
  finding.location = finding.location.file.empty() ? after_.source.location() : finding.location;
  return findings_.emplace_back(std::move(finding));
}

void OperationComparison::add_all(const Leg& leg, std::vector<Finding> findings) {
  for (Finding& finding : findings) {
    add(leg, std::move(finding));
  }
}

Value OperationComparison::shell(const Leg& leg) const {
  Value message;
  if (after_.method.empty()) {
    return Value::object();  // A component belongs to no operation.
  }
  message.set("method", Value::string(after_.method)).set("path", Value::string(after_.path));
  return leg.status.empty() ? message : message.set("status", Value::string(leg.status));
}

void OperationComparison::report_demand(const Leg& leg, const Rule& rule, const Part& where,
                                        const std::string& message, bool stricter) {
  const Level harmless = stricter ? Level::kPatch : Level::kMinor;
  add(leg, change_finding(rule, where.location(), message,
                          stricter ? Effect::kNarrowing : Effect::kWidening,
                          stricter == leg.is_input ? Level::kMajor : harmless))
      .witness = shell(leg);
}

void OperationComparison::report_added(const Leg& leg, const Rule& rule, const Part& where,
                                       const std::string& noun, bool required) {
  const bool breaking = required && leg.is_input;
  Finding& finding =
      add(leg, change_finding(rule, where.location(),
                              noun + (breaking ? " was added, and is required" : " was added"),
                              breaking ? Effect::kNarrowing : Effect::kWidening,
                              breaking ? Level::kMajor : Level::kMinor));
  finding.witness = breaking ? std::optional(shell(leg)) : std::nullopt;
}

std::optional<std::string> OperationComparison::excuse_for_removing(const Value& marks) const {
  const std::optional<std::string> own = judges_.lifecycle.excuse_for_removing(marks);
  return own ? own : judges_.lifecycle.excuse_for_removing(before_.source.get());
}

void OperationComparison::report_removed(const Leg& leg, const Rule& rule, const Part& where,
                                         const std::string& noun, const Value& marks) {
  std::optional<std::string> excuse = excuse_for_removing(marks);
  if (!excuse && leg.is_input && marks["in"].is_string()) {
    excuse = judges_.lifecycle.excuse_for_dropping_parameter(marks);
  }
  add(leg,
      change_finding(rule, where.location(), noun + " was removed" + (excuse ? " " + *excuse : ""),
                     Effect::kNarrowing, excuse ? Level::kMinor : Level::kMajor))
      .witness = shell(leg);
}

void OperationComparison::compare_schemas(const Leg& leg, const schema::Node& before,
                                          const schema::Node& after, Carriage carriage,
                                          const std::string& place, const std::string& name) {
  carriage.options = judges_.weighing(std::move(carriage.options), leg.is_input);
  if (!leg.is_input) {
    carriage.options.verb = leg.status.empty() ? "sends" : "returns";
  }
  std::vector<Finding> findings = payloads_.judge(before, after, carriage);
  if (after_.reversed && !any_of(findings, &breaks) &&
      (payloads_.before.depends_on_view(before) || payloads_.after.depends_on_view(after))) {
    // Authors disagree on whether `readOnly` follows the sender or the request, so both count.
    carriage.options.view = leg.is_input ? causes::View::kResponse : causes::View::kRequest;
    if (std::vector<Finding> other = payloads_.judge(before, after, carriage);
        any_of(other, &breaks)) {
      findings = std::move(other);
    }
  }
  judges_.hint_at_tolerance(findings, leg.is_input);
  for (Finding& finding : findings) {
    add_all(leg, judges_.lifecycle.compare_property(finding));
    if (finding.witness) {
      Value carried = name.empty() ? *std::move(finding.witness)
                                   : Value().set(name, *std::move(finding.witness));
      finding.witness = shell(leg).set(place, std::move(carried));
      const std::string pointer = name.empty() ? "/" + place : append_pointer("/" + place, name);
      finding.fields.set("witness_at",
                         text_value(pointer + openapi::text_of(finding.fields["witness_at"])));
    } else {
      finding.fields.erase("witness_at");
    }
    const bool is_removal =
        finding.rule == &causes::kPropertyRemoved || finding.rule == &causes::kPropertyRetired;
    if (const std::optional<std::string> excuse =
            is_removal ? excuse_for_removing(finding.fields["lifecycle"]) : std::nullopt) {
      finding.message += " " + *excuse;
      finding.breaking = false;
      finding.level = Level::kMinor;
      finding.severity = Severity::kNote;
    }
    add(leg, std::move(finding));
  }
}

void OperationComparison::compare_security(const Leg& leg) {
  for (const bool stricter : {true, false}) {
    const std::vector<Requirement>& others = stricter ? after_.security : before_.security;
    for (const Requirement& held : stricter ? before_.security : after_.security) {
      if (!lets_in(others, held)) {
        report_demand(leg, kSecurityChanged, after_.source,
                      fmt::format("a caller with {} is {} let in", describe_requirement(held),
                                  stricter ? "no longer" : "now"),
                      stricter);
        findings_.back().before = join(mapped(before_.security, describe_requirement), " or ");
        findings_.back().after = join(mapped(after_.security, describe_requirement), " or ");
      }
    }
  }
}

void OperationComparison::compare_urls() {
  const OperationPair pair{&before_, &after_};
  if (has_same_urls(pair)) {
    return;
  }
  const std::optional<openapi::Address> lost = lost_address(pair);
  if (lost) {
    const Part& root = judges_.after.root;
    const Part servers = root.at(judges_.after.is_swagger() ? "basePath" : "servers");
    const std::string url = lost->origin + lost->base;
    Finding finding =
        change_finding(kBasePathChanged, after_.servers.empty() ? servers.location() : Location(),
                       fmt::format("it is no longer served at {}{}", url, before_.path),
                       Effect::kNarrowing, Level::kMajor);
    finding.identity = url;
    finding.before = describe_addresses(*before_.addresses);
    finding.after = describe_addresses(*after_.addresses);
    finding.witness = Value()
                          .set("method", text_value(before_.method))
                          .set("path", text_value(lost->base + before_.path));
    add({}, std::move(finding));
  }
  const bool has_own_servers = !before_.servers.empty() || !after_.servers.empty();
  if (has_own_servers && (!lost || before_.servers != after_.servers)) {
    const auto words = [&](const Operation& operation) {
      return before_.servers == after_.servers ? describe_addresses(*operation.addresses)
                                               : join(operation.servers, ", ");
    };
    add({}, change_finding(kServersChanged, {},
                           fmt::format("its own servers changed from [{}] to [{}]", words(before_),
                                       words(after_)),
                           Effect::kSemantic, Level::kMinor));
  }
}

void OperationComparison::compare_ids() {
  const std::string old_id = openapi::text_of(before_.source["operationId"]);
  const std::string id = openapi::text_of(after_.source["operationId"]);
  if (!old_id.empty() && id != old_id) {
    Finding& finding =
        add({}, change_finding(kOperationIdChanged, {},
                               fmt::format("its operationId `{}` {}, which generated clients show",
                                           old_id, id.empty() ? "is gone" : "is now " + ticked(id)),
                               Effect::kCosmetic, Level::kPatch));
    finding.before = old_id;
    finding.after = id.empty() ? "none" : id;
  }
}

std::vector<Finding> compare_operation(const OperationPair& pair, ApiJudges& judges) {
  const bool has_same_messages = pair.before != nullptr && pair.after != nullptr &&
                                 judges.same_files != nullptr &&
                                 judges.same_files->have_same_messages(*pair.before, *pair.after);
  if (pair.before != nullptr && !has_same_messages) {
    read_what_is_sound(*pair.before, judges.payloads.before);
  }
  if (pair.after == nullptr) {
    return {removed(*pair.before, judges.lifecycle)};
  }
  read_schemas(*pair.after, judges.payloads.after);
  if (pair.before == nullptr) {
    return {added(*pair.after)};
  }
  return OperationComparison(pair, judges).run(has_same_messages);
}

}  // namespace semproof::contracts
