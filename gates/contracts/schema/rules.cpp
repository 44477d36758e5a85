#include "gates/contracts/schema/rules.h"

namespace semproof::contracts {

const Rule kSchemaAdded{{
    .id = "schema-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A schema file or a bundle entry is new",
    .explanation = "Nobody depends on it yet, so nothing breaks. It is a new promise, which calls "
                   "for a minor release.",
}};

const Rule kSchemaRemoved{{
    .id = "schema-removed",
    .gate = "diff",
    .summary = "A schema file or a bundle entry is gone",
    .explanation = "Whatever imports it or refers to it stops working, even if it only moved. Keep "
                   "a `$ref` to the new place under the old name, or release a major version.",
}};

const Rule kContractWarning{{
    .id = "contract-warning",
    .gate = "diff",
    .severity = Severity::kWarning,
    .summary = "Part of a contract could not be read",
    .explanation =
        "A pattern is invalid, a keyword of an OpenAPI schema is malformed, a dialect is "
        "unknown, or a reference names a document that is not among the files. Such a "
        "part counts as unchanged while its text is, and only a verdict that depends on "
        "it is undecided.",
}};

}  // namespace semproof::contracts
