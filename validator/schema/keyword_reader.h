#pragma once

#include "validator/schema/keywords.h"

namespace semproof::schema {

class Store;

/// Reads a node's source in its dialect. Internal; the Store's lock is held.
const Keywords& read_keywords(Store& store, const Node& node);

}  // namespace semproof::schema
