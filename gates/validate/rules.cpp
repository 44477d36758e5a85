#include "gates/validate/rules.h"

namespace semproof::validate {

const Rule kSchemaViolated{{
    .id = "schema-violated",
    .gate = "validate",
    .summary = "A document does not satisfy its schema",
    .explanation = "The message says what was expected at that place. Of a union, only the branch "
                   "that was meant is reported.",
    .example = "schema:   {\"type\": \"integer\"}\n"
               "document: \"12\"",
}};

const Rule kFormatViolated{{
    .id = "format-violated",
    .gate = "validate",
    .summary = "A string lacks its format",
    .explanation = "This is a warning by default, an error under `--formats assert`, and left out "
                   "under `--formats ignore`.",
    .example = "schema:   {\"format\": \"date\"}\n"
               "document: \"2025-02-30\"",
}};

const Rule kSyntaxError{{
    .id = "syntax-error",
    .gate = "validate",
    .summary = "A file or a line does not parse",
    .explanation = "It counts as invalid. The other files and lines are still checked.",
    .example = R"({"a": 1,})",
}};

const Rule kKeyRepeated{{
    .id = "key-repeated",
    .gate = "validate",
    .summary = "An object has a key twice, and the schema reads it",
    .explanation = "Some readers take the first member and some the last, so no verdict would hold "
                   "for all of them.",
    .example = R"({"role": "user", "role": "admin"})",
}};

const Rule kValidityUndecided{{
    .id = "validity-undecided",
    .gate = "validate",
    .severity = Severity::kWarning,
    .summary = "A document could not be judged",
    .explanation = "Its verdict depends on a schema that is not at hand, or on a pattern that is "
                   "invalid or ran out of its match limit. The result is not measured.",
    .example = R"({"$ref": "https://example.com/not-here.json"})",
}};

const Rule kSchemaWarning{{
    .id = "schema-warning",
    .gate = "validate",
    .severity = Severity::kWarning,
    .summary = "Part of a schema could not be read",
    .explanation = "A pattern is invalid, the dialect is unknown, or a reference names a document "
                   "that is not at hand. Only documents that depend on that part are not measured.",
    .example = R"({"pattern": "[a-"})",
}};

}  // namespace semproof::validate
