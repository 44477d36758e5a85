#include "gates/validate/validate.h"

#include "gates/workspace/inputs.h"
#include "tools/cli/command.h"
#include "validator/base/sequence.h"

namespace semproof::cli {
namespace {

Report run_validate(const Arguments& arguments) {
  using judgement::Formats;
  using validate::Output;
  const std::string formats = arguments.value_or("--formats", "warn");
  const Formats unless_warn = formats == "assert" ? Formats::kAssert : Formats::kIgnore;
  const Output standard = arguments.value("--output") == "flag" ? Output::kFlag : Output::kBasic;
  return validate::run({
      .operands = arguments.values("FILE"),
      .schema = arguments.value("--schema"),
      .sources = {.resolve = arguments.values("--resolve"),
                  .allowed_paths = arguments.values("--allow-path"),
                  .dialect = *schema::dialect_from_name(arguments.value_or("--dialect", "2020-12")),
                  .fetch = arguments.has("--fetch")},
      .formats = formats == "warn" ? Formats::kWarn : unless_warn,
      .syntax = syntax_of("." + arguments.value_or("--syntax", "")),
      .allow_comments = arguments.has("--jsonc"),
      .cross_check = arguments.has("--cross-check"),
      .output = arguments.has("--output") ? standard : Output::kReport,
      .shard = arguments.shard(),
      .jobs = arguments.jobs(),
      .config = arguments.has("--schema") ? Config() : arguments.config(),
  });
}

const Command kValidate{{
    .name = "validate",
    .summary = "Validate JSON, JSON5, JSONL, YAML and TOML files against JSON Schemas",
    .example = "semproof validate --schema order.schema.json orders/",
    .parameters =
        {
            {"FILE", "", "Files, folders, globs, or - for standard input", Count::kOneOrMore},
            {"-s,--schema", "SCHEMA", "A path or a URI; by default each file names its own"},
            {"--resolve", "[URI=]DIR", "Find schemas in a folder: by $id, or below a URI",
             Count::kAny},
            {"--dialect",
             "DRAFT",
             "For schemas without $schema (default: 2020-12)",
             Count::kOptional,
             {"4", "6", "7", "2019-09", "2020-12"}},
            {"--formats",
             "MODE",
             "What a string that lacks its format gets (default: warn)",
             Count::kOptional,
             {"warn", "assert", "ignore"}},
            {"--syntax",
             "SYNTAX",
             "Read the files as this, whatever their names",
             Count::kOptional,
             {"json", "jsonc", "json5", "jsonl", "yaml", "toml"}},
            {"--jsonc", "", "Allow comments and trailing commas in JSON"},
            {"--fetch", "", "Download remote schemas into the cache"},
            {"--output",
             "FORM",
             "Print the standard's output, a line for each document",
             Count::kOptional,
             {"flag", "basic"}},
            {"--cross-check", "", "Warn where valijson disagrees (drafts 4 and 7)"},
            kAllowPathOption,
            kShardOption,
        },
    .run = run_validate,
}};

Report run_merge(const Arguments& arguments) {
  return merge_shards(mapped(arguments.values("REPORT"), [](const std::string& path) {
    return read_document(read_input(path), input_name(path), {.syntax = Syntax::kJson});
  }));
}

const Command kMerge{{
    .name = "merge",
    .summary = "Join the JSON reports of shards, and notice a missing one",
    .example = "semproof merge shard-*.json",
    .parameters = {{"REPORT", "", "The report of each shard", Count::kOneOrMore}},
    .run = run_merge,
}};

}  // namespace
}  // namespace semproof::cli
