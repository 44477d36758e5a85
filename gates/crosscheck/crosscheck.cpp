#include "gates/crosscheck/crosscheck.h"

#include <fmt/core.h>

#include <set>

#include "gates/workspace/files.h"
#include "gates/workspace/process.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"
#include "validator/schema/uri.h"

namespace semproof::crosscheck {
namespace {

constexpr double kTimeLimitSeconds = 120;

const Rule kEnginesDisagree{{
    .id = "engines-disagree",
    .gate = "validate",
    .severity = Severity::kWarning,
    .summary = "valijson judges a document differently, or fails on it",
    .explanation =
        "semproof's verdict stands. A C++ consumer that validates with valijson will read "
        "this schema differently, so consider writing that part in another way.",
}};

/// The first line of the child's input: the schema, and each document that it refers to by name.
std::string describe(const schema::Node& schema) {
  Value others = Value::object();
  std::set<const Value*> seen{&schema.document()};
  for (const schema::Node* node : schema::reachable_from(schema)) {
    if (seen.insert(&node->document()).second) {
      others.set(file_name(schema::split_fragment(node->uri()).resource), node->document());
      others.set(file_name(node->file()), node->document());
    }
  }
  Value request;
  request.set("draft", Value::string(std::string(to_string(schema.dialect()))))
      .set("document", schema.document())
      .set("pointer", Value::string(schema.pointer()))
      .set("others", std::move(others));
  return to_json(request) + "\n";
}

}  // namespace

bool supports(const schema::Node& schema) {
  return schema.dialect() == schema::Dialect::kDraft4 ||
         schema.dialect() == schema::Dialect::kDraft7;
}

std::vector<Finding> compare(const schema::Node& schema, std::span<const Case> cases,
                             std::string program) {
  if (program.empty()) {
    program = join_path(parent_path(own_executable()), "semproof-valijson");
  }
  const std::string header = cases.empty() ? "" : describe(schema);
  std::vector<Finding> findings;
  const auto warn = [&](const Case& one, std::string message) {
    Finding& finding = findings.emplace_back(kEnginesDisagree, one.location, std::move(message));
    finding.subject = one.subject;
    finding.witness = *one.document;
  };
  while (!cases.empty()) {
    ProcessOptions options{.input = header, .time_limit_seconds = kTimeLimitSeconds};
    for (const Case& one : cases) {
      options.input += to_json(*one.document) + "\n";
    }
    const ProcessResult result = run_process({program}, options);
    const std::vector<std::string_view> lines = split_lines(result.output);
    if (lines.empty() || lines.front() != "ready") {
      warn(cases.front(), fmt::format("valijson cannot read {}: {}", schema.file(),
                                      lines.empty() ? "it crashed" : lines.front()));
      break;
    }
    for (const std::string_view line : std::span(lines).subspan(1)) {
      if (line != "valid" && line != "invalid") {
        warn(cases.front(), fmt::format("valijson fails on this document: {}", line));
      } else if ((line == "valid") != cases.front().valid) {
        warn(cases.front(),
             fmt::format("valijson calls this document {} under {}", line, schema.file()));
      }
      cases = cases.subspan(1);
    }
    if (!cases.empty()) {
      warn(cases.front(), result.timed_out ? "valijson does not finish on this document"
                                           : "valijson crashes on this document");
      cases = cases.subspan(1);
    }
  }
  return findings;
}

}  // namespace semproof::crosscheck
