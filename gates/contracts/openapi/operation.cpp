#include "gates/contracts/openapi/operation.h"

#include <fmt/core.h>

#include "gates/contracts/openapi/rules.h"
#include "gates/contracts/openapi/security.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/causes/rules.h"

namespace semproof::contracts {
namespace {

using openapi::Message;
using openapi::Parameter;
using openapi::Part;
using openapi::Requirement;

/// How the parts of a form are written, without defaults and descriptions.
Value wire_encoding(const Value& encoding) {
  Value result = Value::object();
  for (const Member& part : encoding.members()) {
    const auto keep = [&](std::string_view key, const Value& usual) {
      if (!part.value[key].is_null() && part.value[key] != usual) {
        result.set(part.key + " " + std::string(key), part.value[key]);
      }
    };
    keep("contentType", {});
    keep("style", text_value("form"));
    keep("explode", Value::boolean(!result.find(part.key + " style")));
    keep("allowReserved", Value::boolean(false));
    for (const Member& header : part.value["headers"].members()) {
      if (header.value["required"].as_boolean()) {
        result.set(part.key + " header " + header.key, {});
      }
    }
  }
  return result;
}

bool breaks(const Finding& finding) { return finding.breaking; }

/// A request, or one of the responses.
struct Leg {
  std::string name;    ///< "request", "response 200".
  std::string status;  ///< Empty for the request.
  bool is_input;       ///< Whether the API's clients write it.
};

class OperationComparison {
 public:
  OperationComparison(const openapi::Operation& before, const openapi::Operation& after,
                      PayloadJudge& payloads, const Lifecycle& lifecycle, bool strict)
      : before_(before),
        after_(after),
        payloads_(payloads),
        lifecycle_(lifecycle),
        strict_(strict) {}

  std::vector<Finding> run() {
    const Leg request{"request", "", !after_.reversed};
    for (Finding& finding : lifecycle_.compare(before_.source, after_.source, "the operation")) {
      add({}, std::move(finding));
    }
    compare_parameters(request, before_.parameters, after_.parameters, after_.source);
    compare_body(request);
    compare_responses();
    compare_security(request);
    if (before_.servers != after_.servers) {
      add({}, change_finding(kServersChanged, {},
                             fmt::format("its own servers changed from [{}] to [{}]",
                                         join(before_.servers, ", "), join(after_.servers, ", ")),
                             Effect::kSemantic, Level::kMinor));
    }
    const std::string_view old_id = before_.source["operationId"].as_string();
    if (const std::string_view id = after_.source["operationId"].as_string();
        !old_id.empty() && id != old_id) {
      add({}, change_finding(
                  kApiReworded, {},
                  fmt::format("its operationId `{}` {}, which generated clients show", old_id,
                              id.empty() ? "is gone" : fmt::format("is now `{}`", id)),
                  Effect::kCosmetic, Level::kPatch));
    }
    return std::move(findings_);
  }

 private:
  Finding& add(const Leg& leg, Finding finding) {
    finding.identity = finding.identity.empty() ? finding.message : finding.identity;
    finding.identity += leg.is_input ? " in" : " out";
    finding.message = fmt::format("{}{}{}: {}", after_.name, leg.name.empty() ? "" : ", ", leg.name,
                                  finding.message);
    finding.location = finding.location.file.empty() ? after_.source.location() : finding.location;
    return findings_.emplace_back(std::move(finding));
  }

  /// The message in which a witness would travel.
  [[nodiscard]] Value shell(const Leg& leg) const {
    Value message;
    message.set("method", Value::string(after_.method)).set("path", Value::string(after_.path));
    return leg.status.empty() ? message : message.set("status", Value::string(leg.status));
  }

  /// Something that was optional or absent is now demanded, or the reverse.
  void report_demand(const Leg& leg, const Rule& rule, const Part& where,
                     const std::string& message, bool stricter) {
    const Level harmless = stricter ? Level::kPatch : Level::kMinor;
    add(leg, change_finding(rule, where.location(), message,
                            stricter ? Effect::kNarrowing : Effect::kWidening,
                            stricter == leg.is_input ? Level::kMajor : harmless))
        .witness = shell(leg);
  }

  void report_added(const Leg& leg, const Rule& rule, const Part& where, const std::string& noun,
                    bool required) {
    const bool breaking = required && leg.is_input;
    Finding& finding =
        add(leg, change_finding(rule, where.location(),
                                noun + (breaking ? " was added, and is required" : " was added"),
                                breaking ? Effect::kNarrowing : Effect::kWidening,
                                breaking ? Level::kMajor : Level::kMinor));
    finding.witness = breaking ? std::optional(shell(leg)) : std::nullopt;
  }

  /// By the part's own marks, or by those of its operation.
  [[nodiscard]] std::optional<std::string> excuse_for_removing(const Value& marks) const {
    const std::optional<std::string> own = lifecycle_.excuse_for_removing(marks);
    return own ? own : lifecycle_.excuse_for_removing(before_.source.get());
  }

  void report_removed(const Leg& leg, const Rule& rule, const Part& where, const std::string& noun,
                      const Value& marks = {}) {
    std::optional<std::string> excuse = excuse_for_removing(marks);
    if (!excuse && leg.is_input && marks["in"].is_string()) {
      excuse = lifecycle_.excuse_for_dropping_parameter(marks);
    }
    add(leg, change_finding(rule, where.location(),
                            noun + " was removed" + (excuse ? " " + *excuse : ""),
                            Effect::kNarrowing, excuse ? Level::kMinor : Level::kMajor))
        .witness = shell(leg);
  }

  /// `place` and `name` say where the value goes in a witness.
  void compare_schemas(const Leg& leg, const Part& before, const Part& after, Carriage carriage,
                       const std::string& place, const std::string& name) {
    carriage.options.role = leg.is_input ? Role::kInput : Role::kOutput;
    carriage.options.view = leg.is_input ? causes::View::kRequest : causes::View::kResponse;
    carriage.options.strict = strict_;
    carriage.options.whole_witnesses = false;
    std::vector<Finding> findings = payloads_.judge(before, after, carriage);
    if (after_.reversed && !any_of(findings, &breaks)) {
      // Authors disagree on whether `readOnly` follows the sender or the request, so both count.
      carriage.options.view = leg.is_input ? causes::View::kResponse : causes::View::kRequest;
      if (std::vector<Finding> other = payloads_.judge(before, after, carriage);
          any_of(other, &breaks)) {
        findings = std::move(other);
      }
    }
    for (Finding& finding : findings) {
      for (Finding& fault : lifecycle_.compare_property(finding)) {
        add(leg, std::move(fault));
      }
      if (finding.witness) {
        Value carried = name.empty() ? *std::move(finding.witness)
                                     : Value().set(name, *std::move(finding.witness));
        finding.witness = shell(leg).set(place, std::move(carried));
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

  void report_fault(const Leg& leg, const Parameter& parameter, const std::string& noun) {
    if (!parameter.fault.empty()) {
      Finding& finding =
          add(leg, {causes::kUndecided, parameter.source.location(),
                    fmt::format("cannot tell what became of {}: {}", noun, parameter.fault)});
      finding.effect = Effect::kUndecided;
      finding.severity = Severity::kWarning;
    }
  }

  void compare_parameter(const Leg& leg, const Parameter& before, const Parameter& after,
                         const std::string& noun) {
    if (before.source.get() != after.source.get()) {
      report_fault(leg, after.fault.empty() ? before : after, noun);
    }
    if (before.required != after.required) {
      report_demand(leg, kParameterRequirement, after.source,
                    noun + (after.required ? " is now required" : " is no longer required"),
                    after.required);
    }
    for (const std::string_view flag : {"allowEmptyValue", "allowReserved"}) {
      if (before.source[flag].as_boolean() != after.source[flag].as_boolean()) {
        const bool lost = before.source[flag].as_boolean();
        report_demand(leg, kSerialisationChanged, after.source,
                      fmt::format("{} {} {}", noun, lost ? "lost" : "gained", flag), lost);
      }
    }
    const bool in_content = contains(before.style, "/") || contains(after.style, "/");
    if ((before.style != after.style && (after.place == "path" || in_content)) ||
        ((before.style != after.style || before.explode != after.explode) &&
         payloads_.was_structured(before.schema))) {
      const auto words = [](const Parameter& p) {
        return p.style + (p.explode ? ", exploded" : "");
      };
      add(leg, change_finding(kSerialisationChanged, after.source.location(),
                              fmt::format("the style of {} changed from {} to {}", noun,
                                          words(before), words(after)),
                              Effect::kSemantic, Level::kMajor));
    }
    for (Finding& finding : lifecycle_.compare(before.source, after.source, noun)) {
      add(leg, std::move(finding));
    }
    compare_schemas(leg, before.schema, after.schema,
                    {.options = {.default_is_binding = leg.is_input, .noun = noun},
                     .as_text = !in_content,
                     .takes_lone_item = after.style == "form" || after.style == "simple"},
                    after.place, after.name);
  }

  void compare_parameters(const Leg& leg, const openapi::Parameters& before,
                          const openapi::Parameters& after, const Part& holder) {
    const auto noun = [&](const Parameter& p) {
      return fmt::format("the {} `{}`", leg.status.empty() ? p.place + " parameter" : "header",
                         p.name);
    };
    // The path itself has the variable, whether or not a parameter describes it.
    const auto undescribed = [](Parameter parameter) {
      parameter.schema = {};
      return parameter;
    };
    for (const auto& [key, old] : before) {
      if (const auto now = after.find(key); now != after.end() || old.place == "path") {
        const Parameter& kept = now != after.end() ? now->second : undescribed(old);
        compare_parameter(leg, old, kept, noun(kept));
      } else {
        report_removed(leg, kParameterRemoved, holder, noun(old), old.source.get());
      }
    }
    for (const auto& [key, now] : after) {
      if (!before.contains(key) && now.place == "path") {
        compare_parameter(leg, undescribed(now), now, noun(now));
      } else if (!before.contains(key)) {
        payloads_.verify(now.schema);
        if (!now.source["required"].is_null() && !now.source["required"].is_boolean()) {
          report_fault(leg, now, noun(now));
        }
        report_added(leg, kParameterAdded, now.source, noun(now), now.required);
      }
    }
  }

  void compare_media(const Leg& leg, const std::string& type, const openapi::Media& before,
                     const openapi::Media& after) {
    if (leg.status.empty() &&
        wire_encoding(before.source["encoding"]) != wire_encoding(after.source["encoding"])) {
      add(leg, change_finding(kSerialisationChanged, after.source.location(),
                              "the encoding of the body's parts changed", Effect::kSemantic,
                              Level::kMajor));
    }
    compare_schemas(leg, before.schema, after.schema,
                    {.options = {.is_xml = contains(type, "xml"), .noun = "the body"},
                     .as_text = !contains(type, "json") && !contains(type, "*"),
                     .whole_text = contains(type, "xml") || type.starts_with("text/")},
                    "body", "");
  }

  void compare_content(const Leg& leg, const Message& before, const Message& after) {
    for (const auto& [type, old] : before.content) {
      if (const auto* now = openapi::media_for(after, type)) {
        compare_media(leg, type, old, now->second);
      } else {
        report_removed(leg, kMediaTypeRemoved, after.source, "the media type " + type);
      }
    }
    for (const auto& [type, now] : after.content) {
      const auto* old = openapi::media_for(before, type);
      if (old == nullptr) {
        payloads_.verify(now.schema);
        report_added(leg, kMediaTypeAdded, now.source, "the media type " + type, false);
      } else if (!before.content.contains(type)) {
        compare_media(leg, type, old->second, now);
      }
    }
  }

  void compare_body(const Leg& leg) {
    const Message& before = before_.body;
    const Message& after = after_.body;
    if (before.source && !after.source) {
      report_removed(leg, kBodyChanged, after_.source, "the body");
      return;
    }
    if (before.required != after.required) {
      report_demand(leg, kBodyChanged, after.source,
                    after.required ? "a body is now required" : "a body is no longer required",
                    after.required);
    }
    compare_content(leg, before, after);
  }

  void compare_responses() {
    const auto compare = [this](const std::string& status, const Message& before,
                                const Message& after) {
      const Leg leg{"response " + status, status, after_.reversed};
      compare_content(leg, before, after);
      compare_parameters(leg, before.headers, after.headers, after.source);
    };
    for (const auto& [status, old] : before_.responses) {
      const auto* now = openapi::response_for(after_, status);
      // A default stands for errors: a success that only it covers is gone.
      if (now != nullptr && (now->first != "default" || !status.starts_with('2'))) {
        compare(status, old, now->second);
      } else {
        report_removed({"", status, after_.reversed}, kResponseRemoved,
                       after_.source.at("responses"), "the response " + status);
      }
    }
    const bool listed_success =
        any_of(before_.responses, [](const auto& entry) { return entry.first.starts_with('2'); });
    for (const auto& [status, now] : after_.responses) {
      if (before_.responses.contains(status)) {
        continue;
      }
      report_added({"", status, after_.reversed}, kResponseAdded, now.source,
                   "the response " + status, false);
      if (const auto* old = openapi::response_for(before_, status);
          old && (old->first != "default" || !status.starts_with('2') || !listed_success)) {
        compare(status, old->second, now);
      }
    }
  }

  void compare_security(const Leg& leg) {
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

  const openapi::Operation& before_;
  const openapi::Operation& after_;
  PayloadJudge& payloads_;
  const Lifecycle& lifecycle_;
  bool strict_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> compare_operation(const openapi::Operation& before,
                                       const openapi::Operation& after, PayloadJudge& payloads,
                                       const Lifecycle& lifecycle, bool strict) {
  return OperationComparison(before, after, payloads, lifecycle, strict).run();
}

}  // namespace semproof::contracts
