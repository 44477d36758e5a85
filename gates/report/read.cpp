#include "gates/report/read.h"

#include "gates/report/coverage_summary.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/evaluate/conformance.h"

namespace semproof {
namespace {

/// Hands out an object's members, and keeps those that nobody asked for.
class Fields {
 public:
  explicit Fields(Value object) : rest_(std::move(object)) {}

  std::optional<Value> take(std::string_view key) {
    Value* found = rest_.find(key);
    std::optional<Value> value = found == nullptr ? std::nullopt : std::optional(std::move(*found));
    rest_.erase(key);
    return value;
  }

  std::string text(std::string_view key) {
    return std::string(take(key).value_or(Value()).as_string());
  }

  std::optional<bool> flag(std::string_view key) {
    const Value value = take(key).value_or(Value());
    return value.is_boolean() ? std::optional(value.as_boolean()) : std::nullopt;
  }

  Location location() {
    const auto count = [this](std::string_view key) {
      return static_cast<std::uint32_t>(take(key).value_or(Value()).as_integer());
    };
    return {text("file"), {count("line"), count("column")}, text("pointer")};
  }

  std::optional<Change> change() {
    const std::optional<Level> level = parse_level(text("level"));
    return level ? std::optional(Change{flag("narrows"), flag("widens"), flag("breaking"), *level})
                 : std::nullopt;
  }

  Value rest() { return std::move(rest_); }

 private:
  Value rest_;
};

Subject read_subject(const Value& object) {
  Fields fields(object);
  return {.name = fields.text("name"),
          .file = fields.text("file"),
          .change = fields.change(),
          .narrow_witness = fields.take("narrow_witness"),
          .widen_witness = fields.take("widen_witness"),
          .valid = fields.flag("valid"),
          .fields = fields.rest()};
}

Finding read_finding(const Value& object, const std::string& file) {
  Fields fields(object);
  const std::string id = fields.text("rule");
  const Rule* rule = Rule::find(id);
  if (rule == nullptr) {
    throw InputError({file, object.position()}, "this semproof has no rule `" + id + "`",
                     "read reports with the version that wrote them");
  }
  Finding finding(*rule, fields.location(), fields.text("message"));
  finding.severity = parse_severity(fields.text("severity")).value_or(finding.severity);
  finding.effect = parse_effect(fields.text("effect"));
  finding.breaking = fields.flag("breaking").value_or(false);
  finding.level = parse_level(fields.text("level")).value_or(Level::kNone);
  finding.witness = fields.take("witness");
  finding.hint = fields.text("hint");
  finding.before = fields.text("before");
  finding.after = fields.text("after");
  finding.identity = fields.text("identity");
  finding.subject = fields.text("subject");
  finding.package = fields.text("package");
  finding.waiver = fields.text("waiver");
  finding.places = mapped(object["places"].items(), [](const Value& each) {
    Fields place(each);
    return Place{place.location(), place.text("subject")};
  });
  fields.take("places");
  fields.take("fingerprint");
  finding.fields = fields.rest();
  return finding;
}

CoverageRow read_coverage_row(const Value& object) {
  Fields fields(object);
  return {fields.text("file"), fields.text("package"),
          parse_coverage_status(fields.text("status")).value_or(CoverageStatus::kUnreadable),
          strings_of(object["kinds"]), fields.text("reason")};
}

}  // namespace

Report read_report(const Document& document) {
  require_conforms(document, "report.schema.json");
  const Value& root = document.root;
  Report report{.command = std::string(root["command"].as_string()),
                .change = Fields(root["change"]).change(),
                .summary = std::string(root["summary"].as_string())};
  for (const Verdict verdict : {Verdict::kNotMeasured, Verdict::kFail}) {
    report.verdict = root["verdict"].as_string() == to_string(verdict) ? verdict : report.verdict;
  }
  report.subjects = mapped(root["subjects"].items(), read_subject);
  report.findings = mapped(root["findings"].items(),
                           [&](const Value& each) { return read_finding(each, document.name); });
  report.notes = strings_of(root["notes"]);
  if (const Value* rows = root.find("coverage")) {
    report.coverage = mapped(rows->items(), read_coverage_row);
  }
  report.unmeasured_warns = root["unmeasured"].as_string() == "warn";
  return report;
}

}  // namespace semproof
