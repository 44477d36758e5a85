#include "gates/contracts/seed/rules.h"

namespace semproof::contracts {

const Rule kSeedAdded{{
    .id = "seed-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A dataset or a record is new",
    .explanation = "This is minor.",
}};

const Rule kSeedChanged{{
    .id = "seed-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A seed loads something else",
    .explanation = "A dataset or a record is gone, or a value, a mode, a scope or an `applyOn` "
                   "changed. That is semantic, and minor.",
}};

const Rule kSeedKeyChanged{{
    .id = "seed-key-changed",
    .gate = "diff",
    .summary = "A dataset has another `externalId`",
    .explanation =
        "Rows that earlier releases seeded may no longer match, and would be inserted again.",
}};

}  // namespace semproof::contracts
