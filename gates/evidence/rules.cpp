#include "gates/evidence/rules.h"

namespace semproof::evidence {

const Rule kContractMoved{{
    .id = "contract-moved",
    .gate = "check",
    .severity = Severity::kNote,
    .summary = "A contract now belongs to another package",
    .explanation = "The package that had it no longer ships it, which is breaking there, and the "
                   "other package gains it.",
}};

const Rule kConfigChanged{{
    .id = "config-changed",
    .gate = "check",
    .severity = Severity::kWarning,
    .summary = "The branch changes what `check` measures or demands",
    .explanation =
        "The new settings apply, so a reviewer should read them. Contracts are also measured as "
        "the merge base lists them, so that dropping one, or changing its role, its owner or its "
        "command, hides nothing.",
}};

}  // namespace semproof::evidence
