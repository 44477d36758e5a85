#include "gates/config/path_rules.h"

#include "gates/workspace/files.h"

namespace semproof {

std::optional<bool> PathRules::lists(const std::string& path) const {
  if (entries.empty()) {
    return std::nullopt;
  }
  const std::string seen = seen_from(folder, path);
  for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
    if (entry->glob.covers(seen)) {
      return !entry->excludes;
    }
  }
  return std::nullopt;
}

std::string seen_from(const std::string& folder, const std::string& path) {
  return folder.empty() ? path : relative_path("/" + path, "/" + folder);
}

}  // namespace semproof
