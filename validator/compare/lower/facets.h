#pragma once

#include "validator/compare/facet.h"
#include "validator/compare/logic/formula.h"

namespace semproof::compare {

/// The values that pass one of a schema's limits; everything, if it sets none.
Literal translate_facet(Formula& formula, const schema::Node& schema, Facet facet);

}  // namespace semproof::compare
