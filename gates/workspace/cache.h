#pragma once

#include <string>
#include <string_view>

namespace semproof {

/// The folder in which one kind of thing is kept between runs; it may not exist yet. It lies below
/// $SEMPROOF_CACHE, or else in the user's cache. `name` ends in the version of its layout:
/// "schemas-1".
std::string cache_folder(std::string_view name);

}  // namespace semproof
