#include "gates/check/check.h"

#include "gates/audit/audit.h"
#include "gates/changeset/lint.h"
#include "gates/changeset/status.h"
#include "gates/release/release.h"
#include "tools/cli/command.h"

namespace semproof::cli {
namespace {

const Parameter kStagedOption{"--staged", "", "Judge the index instead of the work tree"};
const Parameter kDeclaredOption{"--declared",
                                "LEVEL",
                                "The level of the release, in place of changesets",
                                Count::kOptional,
                                {"none", "patch", "minor", "major"}};
const Parameter kAllowMajorOption{"--allow-major", "",
                                  "Allow a major release under a policy that refuses one"};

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
            kDeclaredOption,
            {"--pr-body", "FILE", "The pull request's description, whose lines must agree"},
            {"--skip-changeset", "", "Measure, but ask for no changeset"},
            kAllowMajorOption,
            kRequireCoverageOption,
            kTodayOption,
            kAllowPathOption,
        },
    .run = [](const Arguments& arguments) { return check::run(request_of(arguments)); },
}};

Report run_release(const Arguments& arguments) {
  check::Request request = request_of(arguments);
  request.measure.branch.base = arguments.value("--since");
  request.measure.branch.head = arguments.value("--at");
  return release::run(request.measure, request.terms);
}

const Command kRelease{{
    .name = "release",
    .summary = "Measure each package from its last release, and hold its next version to that",
    .example = "semproof release",
    .parameters =
        {
            {"--since", "REF", "Measure every package from this commit, and not from its own tag"},
            {"--at", "REF",
             "Judge the release that this commit or tag made, and not the work tree"},
            kDeclaredOption,
            kAllowMajorOption,
            kRequireCoverageOption,
            kTodayOption,
            kAllowPathOption,
        },
    .run = run_release,
}};

const Command kAudit{{
    .name = "audit",
    .summary = "Show what `check` would have said of each commit in a range",
    .example = "semproof audit HEAD~50..HEAD",
    .parameters = {{"RANGE", "", "The commits, as FROM..TO", Count::kOne},
                   kTodayOption,
                   kAllowPathOption},
    .run =
        [](const Arguments& arguments) {
          return audit::run({arguments.value_or("RANGE", ""), request_of(arguments).measure,
                             [&](std::string_view line) { arguments.progress(line); }});
        },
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
