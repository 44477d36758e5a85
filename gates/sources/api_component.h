#pragma once

#include "validator/schema/node.h"

namespace semproof::sources {

/// An API's description is no JSON Schema: none of its keys is a keyword, so it would accept any
/// document. Throws `InputError`, with the way to name a component, if `schema` is such a
/// description or a part of one that is no schema, or only refers to one.
void refuse_api_as_schema(const schema::Node& schema);

}  // namespace semproof::sources
