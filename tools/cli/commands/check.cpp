#include "gates/check/check.h"

#include "gates/changeset/lint.h"
#include "gates/changeset/status.h"
#include "tools/cli/command.h"

namespace semproof::cli {
namespace {

const Parameter kStagedOption{"--staged", "", "Judge the index instead of the work tree"};

check::Request request_of(const Arguments& arguments) {
  return {.measure = {.branch = arguments.branch(),
                      .no_exec = arguments.no_exec(),
                      .today = arguments.today(),
                      .allowed_paths = arguments.values("--allow-path"),
                      .jobs = arguments.jobs(),
                      .requires_coverage = arguments.has("--require-coverage")},
          .terms = {.declared = parse_level(arguments.value_or("--declared", "")),
                    .pr_body = arguments.value("--pr-body"),
                    .skip_changeset = arguments.has("--skip-changeset"),
                    .allow_major = arguments.has("--allow-major")}};
}

const Command kCheck{{
    .name = "check",
    .summary = "Measure what this branch does to contracts, and hold its changesets to that",
    .example = "semproof check --base origin/main",
    .parameters =
        {
            kBaseOption,
            kStagedOption,
            {"--declared",
             "LEVEL",
             "The level of the release, in place of changesets",
             Count::kOptional,
             {"none", "patch", "minor", "major"}},
            {"--pr-body", "FILE", "The pull request's description, whose lines must agree"},
            {"--skip-changeset", "", "Measure, but ask for no changeset"},
            {"--allow-major", "", "Allow a major release under a policy that refuses one"},
            kRequireCoverageOption,
            kTodayOption,
            kAllowPathOption,
        },
    .run = [](const Arguments& arguments) { return check::run(request_of(arguments)); },
}};

const Command kWrite{{
    .name = "changeset write",
    .summary = "Write the changeset that this branch needs",
    .example = "semproof changeset write --summary \"Drop the draft status.\"",
    .parameters = {{"--summary", "TEXT", "Its first line"},
                   kBaseOption,
                   kStagedOption,
                   kTodayOption,
                   kAllowPathOption},
    .run =
        [](const Arguments& arguments) {
          return check::write_changeset(request_of(arguments), arguments.value_or("--summary", ""));
        },
}};

const Command kLint{{
    .name = "changeset lint",
    .summary = "Check the format of changesets, without git",
    .example = "semproof changeset lint",
    .parameters = {{"FILE", "", "Changesets, or folders of them (default: the pending ones)",
                    Count::kAny}},
    .run =
        [](const Arguments& arguments) {
          return changeset::lint(arguments.values("FILE"), arguments.config());
        },
}};

const Command kStatus{{
    .name = "changeset status",
    .summary = "Show the next version of each package, dependants included",
    .example = "semproof changeset status",
    .run = [](const Arguments& arguments) { return changeset::status(arguments.config_path()); },
}};

}  // namespace
}  // namespace semproof::cli
