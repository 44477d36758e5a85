#include <utility>

#include "gates/report/coverage_summary.h"
#include "gates/report/render.h"
#include "validator/document/writer.h"

namespace semproof {
namespace {

constexpr int kReportFormat = 1;

Value text(std::string_view words) { return Value::string(std::string(words)); }

Value tristate(std::optional<bool> known) { return known ? Value::boolean(*known) : Value(); }

void add_text(Value& object, const char* key, std::string_view words) {
  if (!words.empty()) {
    object.append(key, text(words));
  }
}

void add_value(Value& object, const char* key, const std::optional<Value>& value) {
  if (value) {
    object.append(key, *value);
  }
}

void add_fields(Value& object, const Value& fields) {
  for (const Member& field : fields.members()) {
    object.set(field.key, field.value);
  }
}

void add_location(Value& object, const Location& location) {
  add_text(object, "file", location.file);
  if (location.position.known()) {
    object.append("line", Value::integer(location.position.line));
    object.append("column", Value::integer(location.position.column));
  }
  // The empty pointer is the root of a document, so it is worth giving wherever there is a file.
  if (!location.file.empty() || !location.pointer.empty()) {
    object.append("pointer", text(location.pointer));
  }
}

void add_change(Value& object, const Change& change) {
  object.append("narrows", tristate(change.narrows));
  object.append("widens", tristate(change.widens));
  object.append("breaking", tristate(change.breaking));
  object.append("level", text(to_string(change.level)));
}

Value subject_value(const Subject& subject) {
  Value object = Value::object();
  object.append("name", text(subject.name));
  add_text(object, "file", subject.file);
  if (subject.change) {
    add_change(object, *subject.change);
  }
  add_value(object, "narrow_witness", subject.narrow_witness);
  add_value(object, "widen_witness", subject.widen_witness);
  if (subject.valid) {
    object.append("valid", Value::boolean(*subject.valid));
  }
  add_fields(object, subject.fields);
  add_text(object, "kind", subject.kind);
  if (subject.package) {
    object.append("package", text(*subject.package));
  }
  return object;
}

Value places_value(const std::vector<Place>& places) {
  Value list = Value::array();
  for (const Place& place : places) {
    Value object = Value::object();
    add_location(object, place.location);
    add_text(object, "subject", place.subject);
    list.push_back(std::move(object));
  }
  return list;
}

Value finding_value(const Finding& finding) {
  Value object = Value::object();
  object.append("rule", text(finding.rule->id));
  object.append("severity", text(to_string(finding.severity)));
  object.append("message", text(finding.message));
  add_location(object, finding.location);
  if (finding.effect) {
    object.append("effect", text(to_string(*finding.effect)));
    object.append("breaking", Value::boolean(finding.breaking));
    object.append("level", text(to_string(finding.level)));
  }
  object.append("fingerprint", text(fingerprint(finding)));
  add_value(object, "witness", finding.witness);
  add_text(object, "hint", finding.hint);
  add_text(object, "before", finding.before);
  add_text(object, "after", finding.after);
  add_text(object, "identity", finding.identity);
  add_text(object, "subject", finding.subject);
  add_text(object, "package", finding.package);
  add_text(object, "waiver", finding.waiver);
  if (!finding.places.empty()) {
    object.append("places", places_value(finding.places));
  }
  if (finding.authorable) {
    object.append("authorable", Value::boolean(true));
  }
  add_fields(object, finding.fields);
  return object;
}

Value coverage_value(const CoverageRow& row) {
  Value object = Value::object();
  object.append("file", text(row.file));
  object.append("package", row.package.empty() ? Value() : text(row.package));
  object.append("status", text(to_string(row.status)));
  object.append("kinds", array_of(row.kinds));
  object.append("reason", text(row.reason));
  return object;
}

template <typename Item, typename Convert>
Value list_of(const std::vector<Item>& items, Convert convert) {
  std::vector<Value> values;
  values.reserve(items.size());
  for (const Item& item : items) {
    values.push_back(convert(item));
  }
  return Value::array(std::move(values));
}

}  // namespace

Value report_value(const Report& report) {
  Value object = Value::object();
  object.append("format", Value::integer(kReportFormat));
  object.append("command", text(report.command));
  object.append("verdict", text(to_string(report.verdict)));
  add_text(object, "summary", report.summary);
  if (report.change) {
    Value change = Value::object();
    add_change(change, *report.change);
    object.append("change", std::move(change));
  }
  if (report.change && report.coverage) {
    object.append("lower_bound", Value::boolean(is_lower_bound(report)));
  }
  if (report.unmeasured_warns) {
    object.append("unmeasured", text("warn"));
  }
  add_fields(object, report.fields);
  if (report.coverage) {
    object.append("coverage", list_of(*report.coverage, coverage_value));
  }
  object.append("subjects", list_of(report.subjects, subject_value));
  object.append("findings", list_of(report.findings, finding_value));
  object.append("notes", list_of(report.notes, text));
  return object;
}

std::string render_json(const Report& report, const RenderOptions& /*options*/) {
  return to_pretty_json(report_value(report)) + "\n";
}

}  // namespace semproof
