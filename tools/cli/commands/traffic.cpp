#include "gates/behaviour/behaviour.h"
#include "gates/envelope/envelope.h"
#include "gates/record/record.h"
#include "tools/cli/command.h"

namespace semproof::cli {
namespace {

const Command kEnvelope{{
    .name = "envelope",
    .summary = "Hold responses to envelope profiles, invariants and a ledger of error codes",
    .example = "semproof envelope traffic.har --ledger codes.json",
    .parameters =
        {
            {"FILE", "", "HAR, JSON or JSONL files, or folders of them", Count::kOneOrMore},
            {"--ledger", "LEDGER", "The error codes that may be sent"},
            {"--profile", "PROFILE",
             "envelope, success, error, batch, receipt, problem, or a JSON Schema or OpenAPI file "
             "(default: by route, else by shape)"},
            {"--baseline", "FILE", "Violations that are known, and excused"},
            {"--update-baseline", "",
             "Write the baseline if it is new, and otherwise only shrink it"},
            kAllowPathOption,
        },
    .run =
        [](const Arguments& arguments) {
          return envelope::run({arguments.values("FILE"), arguments.value("--ledger"),
                                arguments.value("--profile"), arguments.value("--baseline"),
                                arguments.has("--update-baseline"),
                                arguments.values("--allow-path"), arguments.config()});
        },
}};

const Command kRecord{{
    .name = "record",
    .summary = "Run a scenario or replay a HAR against a server, and write a redacted HAR",
    .example = "semproof record scenario.yaml --url http://127.0.0.1:3000 -o after.har",
    .parameters =
        {
            {"SCENARIO", "", "A scenario in YAML or JSON, or a HAR", Count::kOne},
            {"--url", "URL", "Where the API is; no other host is asked"},
            {"-o,--output", "FILE", "The HAR to write", Count::kOne},
            {"--dry-run", "", "Only check the scenario and its variables"},
            {"--timeout", "SECONDS", "The time limit of each request (default: 30)"},
        },
    .run =
        [](const Arguments& arguments) {
          traffic::Setting setting{
              .url = arguments.value("--url"),
              .no_exec = arguments.no_exec(),
              .progress = [&](std::string_view line) { arguments.progress(line); }};
          setting.dry_run = arguments.has("--dry-run");
          if (arguments.has("--timeout")) {
            setting.time_limit_seconds =
                static_cast<double>(arguments.integer_or("--timeout", 1, 1));
          }
          return record::run(*arguments.value("SCENARIO"), *arguments.value("--output"), setting);
        },
}};

const Command kBehaviour{{
    .name = "behaviour",
    .alias = "behavior",
    .summary = "Compare two recordings of an API, and derive the semver level",
    .example = "semproof behaviour before.har after.har --repeat before-again.har",
    .parameters =
        {
            {"BEFORE", "", "The old build's HAR", Count::kOne},
            {"AFTER", "", "The new one's", Count::kOne},
            {"--repeat", "HAR",
             "A second recording of the old build, to tell its behaviour from noise"},
            {"--openapi", "FILE",
             "Hold answers to this description, and list its operations that were not exercised"},
            {"--strict", "", "Count any other value in an answer as breaking"},
            kAllowOption,
        },
    .run =
        [](const Arguments& arguments) {
          return behaviour::run({*arguments.value("BEFORE"), *arguments.value("AFTER"),
                                 arguments.value("--repeat"), arguments.value("--openapi"),
                                 arguments.allowed_level(), arguments.config(),
                                 arguments.has("--strict")});
        },
}};

}  // namespace
}  // namespace semproof::cli
