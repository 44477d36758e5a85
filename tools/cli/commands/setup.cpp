#include "gates/explain/explain.h"
#include "gates/init/init.h"
#include "tools/cli/command.h"
#include "tools/cli/completion.h"
#include "tools/cli/manual.h"

namespace semproof::cli {
namespace {

const Command kInit{{
    .name = "init",
    .summary = "Write semproof.yaml from the contracts in this repository",
    .example = "semproof init --workflows",
    .parameters = {{"--workflows", "", "Import the `run` steps of GitHub workflows as gates"}},
    .run =
        [](const Arguments& arguments) {
          return init::run(arguments.has("--workflows"), arguments.jobs());
        },
}};

const Command kExplain{{
    .name = "explain",
    .summary = "Describe a rule, or list them all",
    .example = "semproof explain value-refused",
    .parameters = {{"RULE", "", "A rule's id"},
                   {"--reference", "", "Print every rule as a Markdown page"}},
    .run =
        [](const Arguments& arguments) {
          return arguments.has("--reference") ? Report{.raw_text = explain::rule_reference()}
                                              : explain::run(arguments.value("RULE"));
        },
}};

const Command kCompletion{{
    .name = "completion",
    .summary = "Print a completion script for a shell",
    .example = "source <(semproof completion bash)",
    .parameters = {{"SHELL", "", "The shell", Count::kOne, {"bash", "zsh", "fish"}}},
    .run =
        [](const Arguments& arguments) {
          return Report{.raw_text = completion_script(*arguments.value("SHELL"))};
        },
}};

const Command kManual{{
    .name = "manual",
    .summary = "Print the man page",
    .example = "semproof manual | man -l -",
    .run = [](const Arguments&) { return Report{.raw_text = man_page()}; },
}};

}  // namespace
}  // namespace semproof::cli
