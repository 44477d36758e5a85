#include <fmt/core.h>

#include <map>

#include "gates/report/coverage_summary.h"
#include "gates/report/render.h"
#include "gates/report/render/markup.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof {

// A test case for each subject. What is not measured is an `error`, since a skip would read as
// green. It is `skipped` only where it leaves the exit status alone, as an uncovered file does.
std::string render_junit(const Report& report, const RenderOptions& /*options*/) {
  std::map<std::string, std::vector<const Finding*>> cases;
  for (const Subject& subject : report.subjects) {
    cases[subject.name];
  }
  for (const Finding& finding : report.findings) {
    cases[finding.subject.empty() ? report.command : finding.subject].push_back(&finding);
  }
  const auto fails = [](const Finding* f) {
    return f->severity == Severity::kError && f->waiver.empty();
  };
  const auto is_open = [&](const Finding* f) {
    return f->effect == Effect::kUndecided && f->waiver.empty() && report.verdict != Verdict::kPass;
  };
  const auto describe = [](const Finding* f) {
    return fmt::format("{}: {} [{}]", to_string(f->location), describe_fully(*f), f->rule->id);
  };
  const std::string_view unmeasured = report.unmeasured_warns ? "skipped" : "error";
  std::string body;
  std::map<std::string_view, std::size_t> counts;
  const auto add_case = [&](const std::string& name, std::string_view element,
                            std::string_view message, const std::string& details) {
    body += fmt::format("    <testcase classname=\"semproof {}\" name=\"{}\">",
                        escape_xml(report.command), escape_xml(name));
    if (!element.empty()) {
      body += fmt::format("<{0} message=\"{1}\">{2}</{0}>", element, escape_xml(message),
                          escape_xml(details));
    } else if (!details.empty()) {
      body += "<system-out>" + escape_xml(details) + "</system-out>";
    }
    body += "</testcase>\n";
    ++counts[element];
  };
  for (const auto& [name, findings] : cases) {
    const Finding* const* failure = first_of(findings, fails);
    const Finding* const* worst = failure != nullptr ? failure : first_of(findings, is_open);
    add_case(name, worst == nullptr ? "" : (failure != nullptr ? "failure" : unmeasured),
             worst == nullptr ? "" : (*worst)->message, join(mapped(findings, describe), "\n"));
  }
  if (cases.empty() ||
      (report.verdict != Verdict::kPass && counts["failure"] + counts[unmeasured] == 0)) {
    add_case(report.command,
             report.verdict == Verdict::kPass
                 ? ""
                 : (report.verdict == Verdict::kFail ? "failure" : unmeasured),
             report.summary, "");
  }
  for (const CoverageGap& gap : coverage_gaps(report)) {
    add_case(fmt::format("{}: {}", gap.title(), gap.cause()), "skipped",
             counted(gap.files.size(), "changed file"), join(gap.files, "\n"));
  }
  const std::string totals = fmt::format(
      "name=\"semproof {}\" tests=\"{}\" failures=\"{}\" errors=\"{}\"", escape_xml(report.command),
      counts[""] + counts["failure"] + counts["error"] + counts["skipped"], counts["failure"],
      counts["error"]);
  // The common JUnit schemas allow this count on a suite, and not on the root.
  const std::string skipped =
      counts["skipped"] == 0 ? "" : fmt::format(" skipped=\"{}\"", counts["skipped"]);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}{2}>\n{1}  "
      "</testsuite>\n</testsuites>\n",
      totals, body, skipped);
}

}  // namespace semproof
