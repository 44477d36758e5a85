#pragma once

#include "validator/compare/lower/lowering.h"

namespace semproof::compare {

/// The keywords of one schema as one literal. `reading` is the schema's inner reading.
Literal translate_schema(Lowering& lowering, const schema::Node& schema, Reading reading);

/// The strings to which neither `properties` nor `patternProperties` applies. Says nothing of
/// other kinds. `schema` holds the keywords, and may be null.
Literal additional_names(Formula& formula, const schema::ObjectKeywords& keywords,
                         const schema::Node* schema);

}  // namespace semproof::compare
