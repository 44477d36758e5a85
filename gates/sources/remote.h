#pragma once

#include <memory>
#include <string>

#include "validator/document/document.h"

namespace semproof::sources {

/// The document at a web address: from the network if `fetch` is set, which fills the cache, and
/// otherwise from the cache. Null if it is in neither. Throws `NotMeasured` if a fetch fails and
/// the cache has no copy.
std::shared_ptr<const Document> load_remote(const std::string& uri, bool fetch);

}  // namespace semproof::sources
