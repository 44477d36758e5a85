#include "gates/sources/rules.h"

namespace semproof::sources {

const Rule kSchemaWarning{{
    .id = "schema-warning",
    .gate = "validate",
    .severity = Severity::kWarning,
    .summary = "Part of a schema could not be read",
    .explanation = "A pattern is invalid, the dialect is unknown, or a reference names a document "
                   "that is not at hand. Only documents that depend on that part are not measured.",
}};

}  // namespace semproof::sources
