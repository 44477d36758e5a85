#include "gates/judgement/rules.h"

namespace semproof::judgement {

const Rule kSchemaViolated{{
    .id = "schema-violated",
    .gate = "validate",
    .summary = "A document does not satisfy its schema",
    .explanation = "The message says what was expected at that place. Of a union, only the branch "
                   "that was meant is reported.",
}};

const Rule kFormatViolated{{
    .id = "format-violated",
    .gate = "validate",
    .summary = "A string lacks its format",
    .explanation = "This is a warning by default, an error under `--formats assert`, and left out "
                   "under `--formats ignore`.",
}};

const Rule kSyntaxError{{
    .id = "syntax-error",
    .gate = "validate",
    .summary = "A file or a line does not parse",
    .explanation = "It counts as invalid. The other files and lines are still checked.",
}};

const Rule kKeyRepeated{{
    .id = "key-repeated",
    .gate = "validate",
    .summary = "An object has a key twice, and the schema reads it",
    .explanation = "Some readers take the first member and some the last, so no verdict would hold "
                   "for all of them.",
}};

const Rule kValidityUndecided{{
    .id = "validity-undecided",
    .gate = "validate",
    .severity = Severity::kWarning,
    .summary = "A document could not be judged",
    .explanation = "Its verdict depends on a schema that is not at hand, or on a pattern that is "
                   "invalid or ran out of its match limit. The result is not measured.",
}};

}  // namespace semproof::judgement
