#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gates/sources/schema_set.h"

namespace semproof::docs_drift {

/// Validates each JSON or YAML block of a page that is tied to a schema: by `schema=PATH` on its
/// fence or in a comment just above, or by its own `$schema`. A path starts at the page's folder,
/// or else at `root`. Adds to `count` how many there were.
std::vector<Finding> check_examples(const std::string& page, std::string_view text,
                                    const std::string& root, sources::SchemaSet& schemas,
                                    std::size_t& count);

}  // namespace semproof::docs_drift
