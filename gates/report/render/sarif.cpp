#include <fmt/core.h>

#include "gates/report/coverage_summary.h"
#include "gates/report/render.h"
#include "gates/report/render/markup.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof {
namespace {

/// GitHub refuses a whole file that has more results in a run.
constexpr std::size_t kMaxResults = 25'000;
constexpr std::size_t kMaxRelatedPlaces = 100;
constexpr std::size_t kFilesOfGapShown = 20;

Value with(std::string_view key, Value value) { return Value().set(key, std::move(value)); }

/// In a result's message, square brackets would make a link.
Value message_of(std::string_view text) {
  return with("text", Value::string(replace_all(replace_all(text, "[", "\\["), "]", "\\]")));
}

Value location_of(const Location& location, const RenderOptions& options) {
  const std::string uri = percent_encode(options.path_from_root(location.file), "-._/");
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
      .set("help",
           with("text", Value::string(fmt::format("{}\n\n`semproof explain {}` shows an example.",
                                                  rule->explanation, rule->id))))
      .set("defaultConfiguration", with("level", text_value(to_string(rule->severity))));
}

Value result_of(const Finding& finding, std::size_t rule_index, const RenderOptions& options) {
  Value result = with("ruleId", text_value(finding.rule->id));
  result.set("ruleIndex", count_value(rule_index))
      .set("level", text_value(to_string(finding.severity)))
      .set("message", message_of(describe_fully(finding)))
      .set("partialFingerprints", with("semproof/v1", Value::string(fingerprint(finding))))
      .set("locations",
           Value::array({finding.location.file.empty() ? location_of({"semproof.yaml"}, {})
                                                       : location_of(finding.location, options)}));
  Value related = Value::array();
  for (const Place& place :
       std::span(finding.places).first(std::min(finding.places.size(), kMaxRelatedPlaces))) {
    related.push_back(
        location_of(place.location, options).set("id", count_value(related.items().size())));
  }
  if (!related.items().empty()) {
    result.set("relatedLocations", std::move(related));
  }
  if (finding.effect) {
    result.set("properties", with("effect", text_value(to_string(*finding.effect)))
                                 .set("semver", text_value(to_string(finding.level))));
  }
  return result;
}

Value notification(std::string_view level, const std::string& text) {
  return with("level", text_value(level)).set("message", message_of(text));
}

/// The findings that become results, with a notification for those that do not. GitHub ignores
/// SARIF's `suppressions`, so a waived finding that was a result would be an open alert.
std::vector<const Finding*> choose_results(const Report& report, Value& notifications) {
  std::vector<const Finding*> chosen;
  for (const Finding& finding : report.findings) {
    if (finding.waiver.empty()) {
      chosen.push_back(&finding);
    }
  }
  if (const std::size_t waived = report.findings.size() - chosen.size(); waived > 0) {
    notifications.push_back(notification("note", counted(waived, "waived finding") + " left out"));
  }
  if (chosen.size() > kMaxResults) {
    for (const Severity first : {Severity::kWarning, Severity::kError}) {
      std::stable_partition(chosen.begin(), chosen.end(),
                            [first](const Finding* each) { return each->severity == first; });
    }
    notifications.push_back(notification(
        "warning", fmt::format("only the {} gravest of {} findings are listed; JSON has them all",
                               kMaxResults, chosen.size())));
    chosen.resize(kMaxResults);
  }
  return chosen;
}

/// A file that was not measured is no fault at a place, so it is a notification and not an alert.
void notify_of_gaps(const Report& report, Value& notifications) {
  for (const CoverageGap& gap : coverage_gaps(report)) {
    notifications.push_back(notification(
        gap.status == CoverageStatus::kUnreadable ? "warning" : "note",
        fmt::format("{}: {} ({})", gap.title(), gap.list_files(kFilesOfGapShown), gap.cause())));
  }
}

Value coverage_counts(const Report& report) {
  Value counts = Value::object();
  for (const CoverageStatus status : {CoverageStatus::kMeasured, CoverageStatus::kUnreadable,
                                      CoverageStatus::kUncovered, CoverageStatus::kIrrelevant}) {
    counts.set(to_string(status), count_value(count_files(report, status)));
  }
  return counts;
}

}  // namespace

std::string render_sarif(const Report& report, const RenderOptions& options) {
  Value notifications = Value::array();
  const std::vector<const Finding*> findings = choose_results(report, notifications);
  notify_of_gaps(report, notifications);
  std::vector<const Rule*> rules;
  const std::vector<Value> results = mapped(findings, [&](const Finding* finding) {
    const auto index = static_cast<std::size_t>(
        std::find(rules.begin(), rules.end(), finding->rule) - rules.begin());
    rules.resize(std::max(rules.size(), index + 1), finding->rule);
    return result_of(*finding, index, options);
  });
  Value run = with("tool", with("driver", with("name", Value::string("semproof"))
                                              .set("version", text_value(version()))
                                              .set("rules", Value::array(mapped(rules, rule_of)))));
  Value invocation =
      with("executionSuccessful", Value::boolean(report.verdict != Verdict::kNotMeasured))
          .set("exitCode", Value::integer(exit_status(report)));
  if (!notifications.items().empty()) {
    invocation.set("toolExecutionNotifications", std::move(notifications));
  }
  run.set("columnKind", Value::string("unicodeCodePoints"))
      .set("invocations", Value::array({invocation}))
      .set("results", Value::array(results));
  if (report.coverage) {
    run.set("properties", with("coverage", coverage_counts(report)));
  }
  return to_pretty_json(
             with("$schema", Value::string("https://json.schemastore.org/sarif-2.1.0.json"))
                 .set("version", Value::string("2.1.0"))
                 .set("runs", Value::array({run}))) +
         "\n";
}

}  // namespace semproof
