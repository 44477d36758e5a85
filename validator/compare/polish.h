#pragma once

#include "validator/compare/logic/interpreter.h"
#include "validator/schema/node.h"

namespace semproof::compare {

/// A member of `goal` that is `witness` with as many of its scalars as possible replaced by what
/// `model` gives as an example, as a default or through a format. Throws BudgetSpent.
Constant polish(Constant witness, Literal goal, const schema::Node& model, Constants& constants,
                Interpreter& interpreter);

}  // namespace semproof::compare
