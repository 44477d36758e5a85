#include "gates/validate/validate.h"

#include <fmt/core.h>

#include <unordered_set>

#include "gates/crosscheck/crosscheck.h"
#include "gates/judgement/rules.h"
#include "gates/validate/choice.h"
#include "gates/validate/lines.h"
#include "gates/workspace/files.h"
#include "gates/workspace/inputs.h"
#include "gates/workspace/parallel.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/encoding.h"
#include "validator/document/writer.h"

namespace semproof::validate {
namespace {

class Validation {
 public:
  explicit Validation(const Request& request)
      : request_(request),
        options_{request.formats, request.cross_check || request.output != Output::kReport},
        schemas_(request.sources),
        choice_(schemas_, request.config) {}

  /// Of a folder, the files that have a known extension, and those that semproof.yaml maps.
  [[nodiscard]] std::vector<InputFile> find_files() const {
    std::vector<InputFile> files;
    for (const std::string& operand : request_.operands) {
      append(files, expand_operands({operand}, [&](std::string_view below) {
               return syntax_of(below).has_value() || choice_.maps(join_path(operand, below));
             }));
    }
    std::unordered_set<std::string> seen;
    std::erase_if(files, [&](const InputFile& file) { return !seen.insert(file.path).second; });
    return files;
  }

  void prepare(const std::vector<InputFile>& files) {
    if (request_.schema) {
      given_ = &schemas_.get(*request_.schema);
      return;
    }
    std::vector<std::string> folders =
        mapped(files, [](const InputFile& file) { return parent_path(file.path); });
    sort_distinct(folders);
    for (const std::string& folder : folders) {
      schemas_.allow(folder);
    }
  }

  [[nodiscard]] bool is_stream(const InputFile& file) const {
    return (request_.syntax ? request_.syntax : syntax_of(file.path)) == Syntax::kJsonLines;
  }

  /// Nothing for a file of a folder that has no schema.
  std::optional<judgement::Tally> judge_file(const InputFile& file) {
    judgement::Tally tally;
    try {
      if (!is_stream(file)) {
        return judge_documents(file);
      }
      const sources::LoadedSchema* schema = schema_of(file, nullptr);
      if (schema == nullptr) {
        return std::nullopt;
      }
      tally = judge_lines(file.path, *schema, options_, request_.allow_comments, request_.jobs);
      if (tally.documents == 0) {
        throw NotMeasured({input_name(file.path)}, "the file holds no document");
      }
    } catch (const NotMeasured& error) {
      const std::string& place = error.location().file;
      Finding& finding = tally.findings.emplace_back(
          judgement::kValidityUndecided, Location{input_name(file.path)},
          place == input_name(file.path) ? error.cause() : std::string(error.what()));
      finding.effect = Effect::kUndecided;
      finding.hint = error.remedy();
      tally.kept.push_back({.findings = {finding}});
      ++tally.unmeasured;
    }
    return tally;
  }

  [[nodiscard]] const sources::SchemaSet& schemas() const { return schemas_; }

 private:
  const sources::LoadedSchema* schema_of(const InputFile& file, const Document* document) {
    const sources::LoadedSchema* schema =
        given_ != nullptr ? given_ : choice_.choose(file.path, document);
    if (schema == nullptr && file.named) {
      throw InputError({input_name(file.path)}, "nothing says which schema this file follows",
                       "pass --schema, give the file a $schema, or map it under `validate:` in "
                       "semproof.yaml");
    }
    return schema;
  }

  /// semproof.yaml may map files such as `.shoprc`, whose content alone tells their syntax.
  [[nodiscard]] std::optional<Syntax> syntax_for(const InputFile& file,
                                                 std::string_view bytes) const {
    if (request_.syntax || file.path == "-" || syntax_of(file.path) || !choice_.maps(file.path)) {
      return request_.syntax;
    }
    if (const std::optional<Syntax> syntax = syntax_of(file.path, bytes)) {
      return syntax;
    }
    // The JSON reader says best what is wrong with a text that sets out to be JSON.
    if (file.named || trim_start(bytes).starts_with('{')) {
      return Syntax::kJson;
    }
    throw NotMeasured(
        {file.path},
        "semproof.yaml maps this file, but it is no JSON, JSON5, TOML or YAML document",
        "pass --syntax to see where it goes wrong, or narrow `files` to leave it out");
  }

  std::optional<judgement::Tally> judge_documents(const InputFile& file) {
    const std::string name = input_name(file.path);
    const std::string bytes = read_input(file.path);
    const ReadOptions reading{syntax_for(file, bytes), request_.allow_comments,
                              RepeatedKeys::kKeep};
    std::vector<Document> documents;
    judgement::Tally tally;
    try {
      documents = read_documents(bytes, name, reading);
      if (documents.empty()) {
        documents.push_back(read_document(bytes, name, reading));
      }
    } catch (const LimitError&) {
      throw;
    } catch (const InputError& error) {
      const std::vector<std::string_view> lines = split_lines(bytes);
      const std::size_t index = error.location().position.line - 1;
      tally.add_unreadable(
          error, index < lines.size() && is_plain_text(bytes) && !contains(lines[index], {"\0", 1})
                     ? lines[index]
                     : "");
      return tally;
    }
    for (Document& document : documents) {
      if (const sources::LoadedSchema* schema = schema_of(file, &document)) {
        judge(*schema, std::move(document), options_, tally);
      }
    }
    return tally.documents == 0 ? std::nullopt : std::optional(std::move(tally));
  }

  const Request& request_;
  judgement::JudgementOptions options_;
  sources::SchemaSet schemas_;
  SchemaChoice choice_;
  const sources::LoadedSchema* given_ = nullptr;
};

std::string standard_output(const judgement::Tally::Kept& kept, Output output) {
  Value result;
  result.set("valid", Value::boolean(kept.valid));
  if (output == Output::kBasic && !kept.valid) {
    result.set("errors", Value::array(mapped(kept.findings, [](const Finding& finding) {
                 Value unit;
                 unit.set(
                     "keywordLocation",
                     Value::string(std::string(finding.fields["keyword_location"].as_string())));
                 if (const Value* absolute = finding.fields.find("schema_location")) {
                   unit.set("absoluteKeywordLocation", *absolute);
                 }
                 unit.set("instanceLocation", Value::string(finding.location.pointer));
                 return unit.set("error", Value::string(finding.message));
               })));
  }
  return to_json(result) + "\n";
}

void cross_check(const std::vector<std::optional<judgement::Tally>>& tallies, Report& report) {
  std::vector<std::pair<const schema::Node*, std::vector<crosscheck::Case>>> groups;
  std::size_t unsupported = 0;
  for (const std::optional<judgement::Tally>& tally : tallies) {
    for (const judgement::Tally::Kept& kept :
         tally ? std::span(tally->kept) : std::span<const judgement::Tally::Kept>()) {
      if (kept.schema == nullptr || !crosscheck::supports(*kept.schema)) {
        ++unsupported;
        continue;
      }
      if (groups.empty() || groups.back().first != kept.schema) {
        groups.push_back({kept.schema, {}});
      }
      const Document& document = kept.document;
      groups.back().second.push_back(
          {&document.root, kept.valid, document.locate(""), document.name});
    }
  }
  for (const auto& [schema, cases] : groups) {
    append(report.findings, crosscheck::compare(*schema, cases));
  }
  if (unsupported > 0) {
    report.notes.push_back(counted(unsupported, "document") +
                           " not cross-checked: valijson reads drafts 4 and 7 only");
  }
}

void add_file(const std::string& name, judgement::Tally& tally, Output output, Report& report) {
  Subject& subject = report.subjects.emplace_back(Subject{.name = name});
  const bool known = tally.invalid > 0 || tally.unmeasured == 0;
  subject.valid = known ? std::optional(tally.invalid == 0) : std::nullopt;
  subject.fields.set("valid", known ? Value::boolean(tally.invalid == 0) : Value());
  if (tally.documents > 1) {
    subject.fields.set("documents", Value::integer(static_cast<std::int64_t>(tally.documents)))
        .set("invalid", Value::integer(static_cast<std::int64_t>(tally.invalid)));
  }
  if (tally.findings.size() > judgement::kMaxFindingsPerFile) {
    tally.findings.erase(tally.findings.begin() + judgement::kMaxFindingsPerFile,
                         tally.findings.end());
    report.notes.push_back(fmt::format("{}: only the first {} findings are listed", name,
                                       judgement::kMaxFindingsPerFile));
  }
  for (Finding& finding : tally.findings) {
    finding.subject = name;
  }
  append(report.findings, std::move(tally.findings));
  for (std::size_t index = 0; output != Output::kReport && index < tally.kept.size(); ++index) {
    std::string& text = report.raw_text ? *report.raw_text : report.raw_text.emplace();
    text += standard_output(tally.kept[index], output);
  }
  const Verdict of_rest = tally.unmeasured > 0 ? Verdict::kNotMeasured : Verdict::kPass;
  report.verdict = std::max(report.verdict, tally.invalid > 0 ? Verdict::kFail : of_rest);
}

std::string summarise(const Report& report, const judgement::Tally& total) {
  const std::size_t files = report.subjects.size();
  const std::string all = total.documents > files ? counted(total.documents, "document") + " in " +
                                                        counted(files, "file")
                                                  : counted(files, "file");
  if (total.invalid > 0) {
    return fmt::format("{} of {} invalid", total.invalid, all);
  }
  return total.unmeasured > 0 ? fmt::format("{} of {} not measured", total.unmeasured, all)
                              : all + " valid";
}

}  // namespace

Report run(const Request& request) {
  Validation validation(request);
  const std::vector<InputFile> all = validation.find_files();
  validation.prepare(all);
  std::vector<std::optional<judgement::Tally>> tallies(all.size());
  const Shard shard = request.shard.value_or(Shard{});
  // A stream spreads its own lines over the threads.
  for (const bool streams : {false, true}) {
    parallel_for(all.size(), streams ? 1 : request.jobs, [&](std::size_t index) {
      if (shard.takes(index) && validation.is_stream(all[index]) == streams) {
        tallies[index] = validation.judge_file(all[index]);
      }
    });
  }

  Report report{.command = "validate", .findings = validation.schemas().warnings()};
  judgement::Tally total;
  std::vector<std::string> skipped;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (std::optional<judgement::Tally>& tally = tallies[index]) {
      add_file(input_name(all[index].path), *tally, request.output, report);
      total.append({tally->documents, tally->invalid, tally->unmeasured});
      if (request.shard) {
        report.subjects.back().fields.set("position",
                                          Value::integer(static_cast<std::int64_t>(index)));
      }
    } else if (shard.takes(index)) {
      skipped.push_back(all[index].path);
    }
  }
  if (report.subjects.empty() && !request.shard) {
    throw InputError({}, "none of these files says which schema it follows",
                     "pass --schema, or map them under `validate:` in semproof.yaml");
  }
  if (!skipped.empty()) {
    report.notes.push_back("skipped, for want of a schema: " + list_in_words(skipped));
  }
  if (request.cross_check) {
    cross_check(tallies, report);
  }
  if (request.shard) {
    shard.stamp(report, join(mapped(all, [](const InputFile& file) { return file.path; }), "\n"));
  }
  report.summary = summarise(report, total);
  return report;
}

}  // namespace semproof::validate
