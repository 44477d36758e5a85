#include "gates/contracts/zod/rules.h"

namespace semproof::contracts {

const Rule kSchemaCodeChanged{{
    .id = "schema-code-changed",
    .gate = "diff",
    .severity = Severity::kWarning,
    .summary = "Code in a Zod schema changed, and JSON Schema cannot say what it does",
    .explanation =
        "A refinement, a transform or the like is new, gone or different, or uses a value "
        "that is. Whether that breaks anybody is not measured. Declare a major, or read "
        "the change and waive it.",
}};

const Rule kWitnessUnconfirmed{{
    .id = "witness-unconfirmed",
    .gate = "diff",
    .severity = Severity::kWarning,
    .summary = "The JSON Schemas show a break, and the real schemas do not confirm it",
    .explanation = "No document was found that one side's own parsing allows and the other's "
                   "refuses. Most often a refinement refuses the witness on both sides. The break "
                   "may well be real, so it is not measured.",
}};

}  // namespace semproof::contracts
