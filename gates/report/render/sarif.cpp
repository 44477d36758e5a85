#include <fmt/core.h>

#include "gates/report/render.h"
#include "gates/report/render/markup.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof {
namespace {

constexpr std::size_t kMaxRelatedPlaces = 100;

Value with(std::string_view key, Value value) { return Value().set(key, std::move(value)); }

/// In a result's message, square brackets would make a link.
Value message_of(std::string_view text) {
  return with("text", Value::string(replace_all(replace_all(text, "[", "\\["), "]", "\\]")));
}

Value location_of(const Location& location) {
  const std::string uri = percent_encode(location.file, "-._/");
  Value physical = with("artifactLocation",
                        with("uri", Value::string(uri.starts_with('/') ? "file://" + uri : uri)));
  if (location.position.known()) {
    physical.set("region",
                 with("startLine", Value::integer(location.position.line))
                     .set("startColumn", Value::integer(std::max(location.position.column, 1U))));
  }
  return with("physicalLocation", std::move(physical));
}

Value rule_of(const Rule* rule) {
  return with("id", text_value(rule->id))
      .set("shortDescription", with("text", text_value(rule->summary)))
      .set("fullDescription", with("text", text_value(rule->explanation)))
      .set("help", with("text", Value::string(fmt::format("{}\n\nExample:\n{}", rule->explanation,
                                                          rule->example))))
      .set("defaultConfiguration", with("level", text_value(to_string(rule->severity))));
}

Value result_of(const Finding& finding, std::size_t rule_index) {
  Value result = with("ruleId", text_value(finding.rule->id));
  result.set("ruleIndex", count_value(rule_index))
      .set("level", text_value(to_string(finding.severity)))
      .set("message", message_of(describe_fully(finding)))
      .set("partialFingerprints", with("semproof/v1", Value::string(fingerprint(finding))))
      .set("locations",
           Value::array({location_of(finding.location.file.empty() ? Location{"semproof.yaml"}
                                                                   : finding.location)}));
  Value related = Value::array();
  for (const Place& place :
       std::span(finding.places).first(std::min(finding.places.size(), kMaxRelatedPlaces))) {
    related.push_back(location_of(place.location).set("id", count_value(related.items().size())));
  }
  if (!related.items().empty()) {
    result.set("relatedLocations", std::move(related));
  }
  if (!finding.waiver.empty()) {
    result.set("suppressions",
               Value::array({with("kind", Value::string("external"))
                                 .set("justification", Value::string(finding.waiver))}));
  }
  if (finding.effect) {
    result.set("properties", with("effect", text_value(to_string(*finding.effect)))
                                 .set("semver", text_value(to_string(finding.level))));
  }
  return result;
}

}  // namespace

std::string render_sarif(const Report& report, const RenderOptions& /*options*/) {
  std::vector<const Rule*> rules;
  const std::vector<Value> results = mapped(report.findings, [&](const Finding& finding) {
    const auto index = static_cast<std::size_t>(
        std::find(rules.begin(), rules.end(), finding.rule) - rules.begin());
    rules.resize(std::max(rules.size(), index + 1), finding.rule);
    return result_of(finding, index);
  });
  Value run = with("tool", with("driver", with("name", Value::string("semproof"))
                                              .set("version", text_value(version()))
                                              .set("rules", Value::array(mapped(rules, rule_of)))));
  run.set("columnKind", Value::string("unicodeCodePoints"))
      .set("invocations",
           Value::array(
               {with("executionSuccessful", Value::boolean(report.verdict != Verdict::kNotMeasured))
                    .set("exitCode", Value::integer(exit_status(report)))}))
      .set("results", Value::array(results));
  return to_pretty_json(
             with("$schema", Value::string("https://json.schemastore.org/sarif-2.1.0.json"))
                 .set("version", Value::string("2.1.0"))
                 .set("runs", Value::array({run}))) +
         "\n";
}

}  // namespace semproof
