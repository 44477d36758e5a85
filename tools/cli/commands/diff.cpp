#include "gates/diff/diff.h"

#include "tools/cli/command.h"

namespace semproof::cli {
namespace {

Report run_diff(const Arguments& arguments) {
  return diff::run({
      .before = arguments.value_or("BEFORE", ""),
      .after = arguments.value_or("AFTER", ""),
      .exclude = arguments.values("--exclude"),
      .allow = parse_level(arguments.value_or("--allow", "minor")).value_or(Level::kMinor),
      .options = {.role = parse_role(arguments.value_or("--role", "input")).value_or(Role::kInput),
                  .strict = arguments.has("--strict"),
                  .kind = arguments.value_or("--kind", ""),
                  .jobs = arguments.jobs()},
  });
}

const Command kDiff{{
    .name = "diff",
    .alias = {},
    .summary = "Prove what a change does to contracts, and derive its semver level",
    .example = "semproof diff main:schemas schemas --role output",
    .parameters =
        {
            {"BEFORE", "", "The old file, folder, .tgz package or REF:path", Count::kOne, {}},
            {"AFTER", "", "The new one", Count::kOne, {}},
            {"--role",
             "ROLE",
             "Who writes the documents of a bare schema: clients (input, the default) or you",
             Count::kOptional,
             {"input", "output", "both"}},
            {"--strict",
             "",
             "Count typing a new optional property of an open object as breaking",
             Count::kOptional,
             {}},
            {"--allow",
             "LEVEL",
             "Fail above this level (default: minor)",
             Count::kOptional,
             {"none", "patch", "minor", "major"}},
            {"--kind", "KIND", "Read every document as this kind, instead of detecting it",
             Count::kOptional, diff::kind_names()},
            {"--exclude", "GLOB", "Leave out these paths of a folder or package", Count::kAny, {}},
        },
    .run = run_diff,
}};

}  // namespace
}  // namespace semproof::cli
