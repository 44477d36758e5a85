#pragma once

#include <string_view>
#include <vector>

#include "validator/schema/node.h"

namespace semproof::compare {

/// Extends `nodes` by all that they reach through references and `allOf`, each once.
void add_parts(std::vector<const schema::Node*>& nodes);

/// The property whose value selects a branch of this schema's union, or a subtype: that of its own
/// `discriminator`, or of one that all its branches inherit. Empty if there is none.
std::string_view selector_of(const schema::Node& schema);

}  // namespace semproof::compare
