#include "gates/dispatch/dispatch.h"
#include "gates/docs_drift/docs_drift.h"
#include "gates/fence/fence.h"
#include "gates/generated/generated.h"
#include "tools/cli/command.h"

namespace semproof::cli {
namespace {

const Command kGatesList{{
    .name = "gates list",
    .summary = "List the gates that this change owes",
    .example = "semproof gates list --base origin/main --commands",
    .parameters = {kBaseOption, {"--commands", "", "Print one command a line, and nothing else"}},
    .run =
        [](const Arguments& arguments) {
          return dispatch::list(arguments.branch(), arguments.has("--commands"));
        },
}};

const Command kGatesRun{{
    .name = "gates run",
    .summary = "Run the gates that this change owes, and write a run record",
    .example = "semproof gates run --shard 1/4 --record run-1.json",
    .parameters =
        {
            {"GATE", "", "Run these and what they need, owed or not", Count::kAny},
            kBaseOption,
            {"--record", "FILE", "Where the run record goes (default: .semproof/run.json)"},
            kShardOption,
        },
    .run =
        [](const Arguments& arguments) {
          return dispatch::run({arguments.branch(), arguments.values("GATE"),
                                arguments.value("--record"), arguments.shard(), arguments.no_exec(),
                                arguments.jobs(),
                                [&](std::string_view line) { arguments.progress(line); }});
        },
}};

const Command kGatesReconcile{{
    .name = "gates reconcile",
    .summary = "Hold what was run against the gates that this change owes",
    .example = "semproof gates reconcile --ran run-1.json --ran run-2.json",
    .parameters = {{"--ran", "FILE", "A run record, or lines of `<command> :: exit <n>`",
                    Count::kOneOrMore},
                   kBaseOption},
    .run =
        [](const Arguments& arguments) {
          return dispatch::reconcile(arguments.branch(), arguments.values("--ran"));
        },
}};

const Command kGenerated{{
    .name = "generated",
    .summary = "Regenerate the declared files aside, and list the stale ones",
    .example = "semproof generated --fix",
    .parameters = {{"--fix", "", "Rewrite the stale files"}},
    .run =
        [](const Arguments& arguments) {
          return generated::run({arguments.config_path(), arguments.has("--fix"),
                                 arguments.no_exec(), arguments.jobs()});
        },
}};

const Command kDocsDrift{{
    .name = "docs-drift",
    .summary =
        "List the pages that name something this change touched, and validate their examples",
    .example = "semproof docs-drift --base origin/main",
    .parameters = {kBaseOption},
    .run = [](const Arguments& arguments) { return docs_drift::run(arguments.branch()); },
}};

const Command kFence{{
    .name = "fence",
    .summary = "Hold this change inside a file surface",
    .example = "semproof fence --within 'src/billing/**' --forbid '**/*.lock' --no-new-codes",
    .parameters =
        {
            {"--within", "GLOB", "The change may touch only these paths", Count::kAny},
            {"--forbid", "GLOB", "It may not touch these", Count::kAny},
            {"--no-new-codes", "", "It may add no error code to a ledger"},
            {"--ledger", "LEDGER", "A ledger that is not found by itself, such as file.ts#NAME",
             Count::kAny},
            kBaseOption,
        },
    .run =
        [](const Arguments& arguments) {
          return fence::run({arguments.branch(), arguments.values("--within"),
                             arguments.values("--forbid"), arguments.has("--no-new-codes"),
                             arguments.values("--ledger")});
        },
}};

}  // namespace
}  // namespace semproof::cli
