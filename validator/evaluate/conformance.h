#pragma once

#include <string_view>

#include "validator/document/value.h"
#include "validator/schema/node.h"

namespace semproof {

struct Document;

/// Throws an InputError unless the value satisfies one of our own schemas, with formats asserted.
/// `schema_name` is a path under schemas/, perhaps with a fragment: "ledger.schema.json",
/// "config/gates.schema.json#/$defs/gate". The error gives the first fault's position and pointer,
/// and a near name for a misspelt key or value. `pointer` says where `value` sits in `file`.
void require_conforms(const Value& value, std::string_view file, std::string_view schema_name,
                      std::string_view pointer = {});
void require_conforms(const Document& document, std::string_view schema_name);

/// Throws an InputError unless the schema satisfies the meta-schema of its dialect.
void require_valid_schema(const schema::Node& schema);

/// One of our own schemas, for `evaluate::explain` when every fault is wanted. Lives for ever.
const schema::Node& own_schema(std::string_view schema_name);

}  // namespace semproof
