#include "gates/ledger/ledger.h"

#include "tools/cli/command.h"

namespace semproof::cli {
namespace {

const Command kLedgerCheck{{
    .name = "ledger check",
    .summary = "Check a ledger of error codes, and the sources that emit them",
    .example = "semproof ledger check src/codes.ts#ERROR_CODES --sources packages",
    .parameters =
        {
            {"LEDGER", "", "A JSON or YAML file, or a constant as file.ts#NAME", Count::kOne},
            {"--sources", "DIR", "TypeScript and JavaScript to hold to the ledger", Count::kAny},
            {"--code-pattern", "PATTERN", "What a code must match"},
            {"--owner-pattern", "PATTERN", "What an owner must match"},
        },
    .run =
        [](const Arguments& arguments) {
          return ledger::run({*arguments.value("LEDGER"), arguments.values("--sources"),
                              arguments.value("--code-pattern"), arguments.value("--owner-pattern"),
                              arguments.config(), arguments.jobs()});
        },
}};

}  // namespace
}  // namespace semproof::cli
