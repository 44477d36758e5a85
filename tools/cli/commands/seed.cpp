#include "gates/seed/seed.h"

#include "tools/cli/command.h"

namespace semproof::cli {
namespace {

const Parameter kSeedsOperand{"SEEDS", "", "JSON or YAML files with datasets, or folders of them",
                              Count::kOneOrMore};
const Parameter kObjectsOption{"--objects", "FILE", "The objects' definitions"};
const Parameter kDefaultModeOption{"--default-mode",
                                   "MODE",
                                   "For a dataset that names none (default: upsert)",
                                   Count::kOptional,
                                   {"upsert", "update", "ignore", "insert", "replace"}};

seed::Request request_of(const Arguments& arguments) {
  return {.operands = arguments.values("SEEDS"),
          .objects = arguments.value("--objects"),
          .default_mode = seed::parse_mode(arguments.value_or("--default-mode", "")),
          .config = arguments.config(),
          .rows = arguments.value("--rows"),
          .write_rows = arguments.value("--write-rows"),
          .options = {arguments.value_or("--env", ""), arguments.value_or("--locale", ""),
                      arguments.today(), arguments.has("--dry-run"), arguments.has("--single-pass"),
                      arguments.value_or("--fail-at", "")}};
}

const Command kSeedCheck{{
    .name = "seed check",
    .summary = "Check seed declarations",
    .example = "semproof seed check seeds/ --objects objects.json",
    .parameters = {kSeedsOperand, kObjectsOption, kDefaultModeOption},
    .run = [](const Arguments& arguments) { return seed::check(request_of(arguments)); },
}};

const Command kSeedPlan{{
    .name = "seed plan",
    .summary = "Show what a load of seeds would do, without touching a database",
    .example = "semproof seed plan seeds/ --objects objects.json --rows app.sqlite --env prod",
    .parameters =
        {
            kSeedsOperand,
            kObjectsOption,
            {"--rows", "FILE", "What is stored: a JSON snapshot, or a SQLite database"},
            {"--env",
             "ENV",
             "The environment (default: from NODE_ENV)",
             Count::kOptional,
             {"prod", "dev", "test", "production", "development"}},
            {"--locale", "TAG", "Leave out the datasets of other locales"},
            kTodayOption,
            {"--dry-run", "", "Model the loader's own dry run, which reads no rows"},
            {"--single-pass", "", "Model a load that never retries a reference"},
            {"--fail-at", "OBJECT", "Model a load that throws as this object's dataset starts"},
            {"--write-rows", "FILE", "Write the resulting snapshot"},
            kDefaultModeOption,
        },
    .run = [](const Arguments& arguments) { return seed::plan(request_of(arguments)); },
}};

}  // namespace
}  // namespace semproof::cli
