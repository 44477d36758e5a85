#include "gates/workspace/cache.h"

#include <cstdlib>
#include <utility>

#include "gates/workspace/files.h"

namespace semproof {

std::string cache_folder(std::string_view name) {
  for (const auto& [variable, below] :
       {std::pair("SEMPROOF_CACHE", ""), std::pair("XDG_CACHE_HOME", "semproof"),
        std::pair("HOME", ".cache/semproof")}) {
    if (const char* folder = std::getenv(variable); folder != nullptr && *folder != 0) {
      return join_path(folder, join_path(below, name));
    }
  }
  return join_path(".semproof", name);
}

}  // namespace semproof
