#pragma once

// Private to this folder.

#include <optional>
#include <vector>

#include "validator/fast/plan.h"

namespace semproof::fast {

/// Fills in what follows from `named`, `additional` and `patterns`.
void index_properties(ObjectPlan& object);

/// The plain object that accepts what all of these plain ones do. Nothing if two of them have
/// something to say about one member, since a member has room for one plan.
std::optional<ObjectPlan> merge_plain_objects(const std::vector<const ObjectPlan*>& objects);

}  // namespace semproof::fast
