#pragma once

#include <memory>
#include <string_view>

#include "validator/document/document.h"

namespace semproof::schema {

/// One of the standard's meta-schemas by its URI, over http or https; null for any other URI.
std::shared_ptr<const Document> standard_meta_schema(std::string_view uri);

}  // namespace semproof::schema
