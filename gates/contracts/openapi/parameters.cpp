// The parameters of a request, and the headers of a response or of a body's part.

#include <fmt/core.h>

#include <algorithm>

#include "gates/contracts/openapi/comparison.h"
#include "gates/contracts/openapi/rules.h"
#include "validator/base/text.h"
#include "validator/causes/rules.h"
#include "validator/causes/shape.h"

namespace semproof::contracts {
namespace {

using openapi::Parameter;

/// Whether it is written by a media type, and not by a style.
bool has_content(const Parameter& parameter) { return contains(parameter.style, "/"); }

/// The parameters, as if the path had so many more variables at its start.
openapi::Parameters shifted(const openapi::Parameters& parameters, std::ptrdiff_t count) {
  openapi::Parameters result;
  for (const auto& [key, parameter] : parameters) {
    std::string_view rest = key;
    const auto index = consume(rest, "path ") ? parse_integer(rest) : std::nullopt;
    result.emplace(index ? fmt::format("path {}", *index + count) : key, parameter);
  }
  return result;
}

}  // namespace

void OperationComparison::report_fault(const Leg& leg, const Parameter& parameter,
                                       const std::string& noun) {
  if (!parameter.fault.empty()) {
    Finding& finding =
        add(leg, {causes::kUndecided, parameter.source.location(),
                  fmt::format("cannot tell what became of {}: {}", noun, parameter.fault)});
    finding.effect = Effect::kUndecided;
    finding.severity = Severity::kWarning;
  }
}

void OperationComparison::compare_style(const Leg& leg, const Parameter& before,
                                        const Parameter& after, const std::string& noun) {
  if (before.style == after.style && before.explode == after.explode) {
    return;
  }
  // Most styles write a lone string or number alike.
  const schema::Types sent = causes::Shape({&payloads_.before.read(before.schema)}).types();
  const bool breaking = (sent & (schema::kArrayType | schema::kObjectType)) != 0 ||
                        (before.style != after.style &&
                         (after.place == "path" || has_content(before) || has_content(after)));
  if (breaking || before.style != after.style) {
    const auto words = [](const Parameter& p) { return p.style + (p.explode ? ", exploded" : ""); };
    add(leg, change_finding(kSerialisationChanged, after.source.location(),
                            fmt::format("the style of {} changed from {} to {}", noun,
                                        words(before), words(after)),
                            Effect::kSemantic, breaking ? Level::kMajor : Level::kMinor));
  }
}

void OperationComparison::compare_parameter(const Leg& leg, const Parameter& before,
                                            const Parameter& after, const std::string& noun) {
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
  compare_style(leg, before, after, noun);
  compare_encodings(leg, before.encoding, after.encoding, after.source);
  add_all(leg, judges_.lifecycle.compare(before.source, after.source, noun));
  add_all(leg, judges_.texts.compare(before.unread, after.unread, noun));
  const auto is_text = [](const Parameter& p) { return !has_content(p) || is_untyped(p.style); };
  compare_schemas(leg, payloads_.before.read(before.schema), payloads_.after.read(after.schema),
                  {.options = {.default_is_binding = leg.is_input, .noun = noun},
                   .as_text = is_text(before) && is_text(after),
                   .whole_text = before.place == "path" && !before.schema && leg.is_input,
                   .takes_lone_item =
                       after.style == "form" || after.style == "simple" || after.style == "cookie",
                   .is_bare_text = !has_content(before) && !has_content(after),
                   .omits_null = leg.is_input && !after.required},
                  after.place, after.place == "querystring" ? "" : after.name);
}

void OperationComparison::compare_parameters(const Leg& leg, const openapi::Parameters& before,
                                             const openapi::Parameters& after, const Part& holder) {
  const auto noun = [&](const Parameter& p) {
    if (!p.part.empty()) {
      return fmt::format("the header `{}` of the part `{}`", p.name, p.part);
    }
    return fmt::format("the {} `{}`", leg.status.empty() ? p.place + " parameter" : "header",
                       p.name);
  };
  // The path itself has the variable, whether or not a parameter describes it.
  const auto undescribed = [](Parameter parameter) {
    parameter.schema = {};
    return parameter;
  };
  // Swagger has these as parameters, and OpenAPI 3 says to ignore them.
  const auto is_ignored = [&](const Parameter& p) {
    return leg.status.empty() && p.part.empty() && openapi::is_reserved(p) &&
           judges_.before.is_swagger() != judges_.after.is_swagger();
  };
  for (const auto& [key, old] : before) {
    if (const auto now = after.find(key); now != after.end() || old.place == "path") {
      const Parameter& kept = now != after.end() ? now->second : undescribed(old);
      compare_parameter(leg, old, kept, noun(kept));
    } else if (!is_ignored(old)) {
      report_removed(leg, kParameterRemoved, holder, noun(old), old.source.get());
    }
  }
  for (const auto& [key, now] : after) {
    if (!before.contains(key) && now.place == "path") {
      compare_parameter(leg, undescribed(now), now, noun(now));
    } else if (!before.contains(key) && !is_ignored(now)) {
      if (!now.source["required"].is_null() && !now.source["required"].is_boolean()) {
        report_fault(leg, now, noun(now));
      }
      report_added(leg, kParameterAdded, now.source, noun(now), now.required);
    }
  }
}

void OperationComparison::compare_request_parameters(const Leg& leg) {
  const std::ptrdiff_t gained = gained_variables({&before_, &after_});
  if (gained == 0) {
    compare_parameters(leg, before_.parameters, after_.parameters, after_.source);
    return;
  }
  compare_parameters(leg, shifted(before_.parameters, std::max<std::ptrdiff_t>(gained, 0)),
                     shifted(after_.parameters, std::max<std::ptrdiff_t>(-gained, 0)),
                     after_.source);
}

}  // namespace semproof::contracts
