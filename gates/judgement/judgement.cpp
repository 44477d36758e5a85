#include "gates/judgement/judgement.h"

#include <fmt/core.h>

#include <set>

#include "gates/judgement/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"

namespace semproof::judgement {
namespace {

using evaluate::Validity;
using evaluate::Violation;

/// A longer line is minified text, of which an excerpt would be kept for each finding.
constexpr std::size_t kMaxSourceLineBytes = 20'000;

/// How many characters the key, the scalar or the bracket at the column takes.
int token_width(std::string_view line, std::uint32_t column) {
  const std::string_view rest = line.substr(utf8_prefix(line, column - 1).size());
  if (rest.empty() || rest[0] == '{' || rest[0] == '[') {
    return 1;
  }
  std::size_t end = std::min({rest.find_first_of(",]}"), rest.find(": "), rest.find(" #")});
  if (rest[0] == '"' || rest[0] == '\'') {
    for (end = 1; end < rest.size() && rest[end] != rest[0];) {
      end += rest[end] == '\\' ? 2 : 1;
    }
    ++end;
  }
  return std::max(1, static_cast<int>(count_code_points(trim(rest.substr(0, end)))));
}

void show_line(Finding& finding, std::string_view line) {
  if (finding.location.position.known() && line.size() <= kMaxSourceLineBytes) {
    finding.source_line = line;
    finding.source_width = token_width(line, std::max(finding.location.position.column, 1U));
  }
}

/// The repeated keys that the schema reads, whichever of the two members it would take.
std::vector<Finding> repeated_keys(const sources::LoadedSchema& schema, const Document& document) {
  std::vector<const Value*> read;
  (void)evaluate::explain(*schema.root, document.root, {.members_read = &read});
  (void)evaluate::validate(*schema.root, document.root, {.members_read = &read});
  const std::set<const Value*> is_read(read.begin(), read.end());
  std::vector<Finding> findings;
  for (const RepeatedKey& key : find_repeated_keys(document.root)) {
    if (findings.size() < kMaxFindingsPerFile &&
        is_read.contains(resolve_pointer(document.root, key.pointer))) {
      findings
          .emplace_back(kKeyRepeated, Location{document.name, key.second, key.pointer},
                        fmt::format("the key {} is repeated; it first stands at {}:{}",
                                    quote(key.key), key.first.line, key.first.column))
          .hint = "keep one of the two: readers disagree on which one counts";
    }
  }
  return findings;
}

std::vector<Finding> findings_of(const sources::LoadedSchema& schema, const Document& document,
                                 Formats formats) {
  std::vector<Finding> findings =
      document.has_repeated_keys ? repeated_keys(schema, document) : std::vector<Finding>();
  if (!findings.empty()) {
    return findings;
  }
  const evaluate::Options binding{.assert_formats = formats == Formats::kAssert};
  const Validity validity = evaluate::validate(*schema.root, document.root, binding);
  if (validity == Validity::kNotMeasured && schema.endless) {
    throw InputError(*schema.endless);
  }
  if (validity != Validity::kValid) {
    for (const Violation& each :
         evaluate::explain(*schema.root, document.root, binding).violations) {
      findings.push_back(violation_finding(each, document.name));
    }
    return findings;
  }
  if (formats == Formats::kWarn &&
      evaluate::validate(*schema.root, document.root, {.assert_formats = true}) != validity) {
    for (const Violation& each :
         evaluate::explain(*schema.root, document.root, {.assert_formats = true}).violations) {
      if (each.kind == Violation::Kind::kFormat) {
        findings.emplace_back(violation_finding(each, document.name)).severity = Severity::kWarning;
      }
    }
  }
  append(findings, schema.invariants->check({&document.root}, document.name));
  return findings;
}

}  // namespace

Finding violation_finding(const Violation& violation, const std::string& file) {
  const Rule& refusal =
      violation.kind == Violation::Kind::kFormat ? kFormatViolated : kSchemaViolated;
  const bool undecided = violation.kind == Violation::Kind::kUndecided;
  Finding finding(undecided ? kValidityUndecided : refusal,
                  {file, violation.position, violation.pointer}, violation.message);
  if (undecided) {
    finding.effect = Effect::kUndecided;
  }
  if (!violation.suggestion.empty() && !contains(violation.message, "did you mean")) {
    finding.hint = fmt::format("did you mean {}?", quote(violation.suggestion));
  }
  const std::string_view keyword = violation.keyword;
  finding.fields.set("keyword", Value::string(std::string(keyword)))
      .set("keyword_location", Value::string(violation.keyword_path))
      .set("schema_location", Value::string(violation.schema->uri() + (keyword.empty() ? "" : "/") +
                                            std::string(keyword)));
  return finding;
}

void Tally::append(Tally later) {
  documents += later.documents;
  invalid += later.invalid;
  unmeasured += later.unmeasured;
  semproof::append(findings, std::move(later.findings));
  semproof::append(kept, std::move(later.kept));
}

void Tally::add_unreadable(const InputError& error, std::string_view source_line) {
  ++documents;
  ++invalid;
  Finding& finding = findings.emplace_back(kSyntaxError, error.location(), error.cause());
  finding.hint = error.remedy();
  show_line(finding, find_invalid_utf8(source_line) ? "" : source_line);
  kept.push_back({.findings = {finding}});
}

void judge(const sources::LoadedSchema& schema, Document document, JudgementOptions options,
           Tally& tally) {
  std::vector<Finding> findings = findings_of(schema, document, options.formats);
  const bool invalid =
      any_of(findings, [](const Finding& f) { return f.severity == Severity::kError; });
  const bool undecided = any_of(findings, [](const Finding& f) { return f.effect.has_value(); });
  ++tally.documents;
  if (invalid) {
    ++tally.invalid;
  }
  if (undecided && !invalid) {
    ++tally.unmeasured;
  }
  const std::vector<std::string_view> lines = findings.empty() || !document.source
                                                  ? std::vector<std::string_view>()
                                                  : split_lines(*document.source);
  for (Finding& finding : findings) {
    const std::size_t index = finding.location.position.line - document.first_line;
    show_line(finding, index < lines.size() ? lines[index] : "");
  }
  if (options.keep_documents) {
    tally.kept.push_back(
        {std::move(document), undecided ? nullptr : schema.root, !invalid && !undecided, findings});
  }
  append(tally.findings, std::move(findings));
}

}  // namespace semproof::judgement
