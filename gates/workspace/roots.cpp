#include "gates/workspace/roots.h"

#include "gates/workspace/files.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"

namespace semproof {

void Roots::add(const std::string& folder) { folders_.push_back(real_path(folder)); }

void Roots::add_with_repository(const std::string& folder) {
  add(folder);
  if (const std::optional<std::string> root = nearest_folder_with(".git", folder)) {
    folders_.push_back(*root);
  }
}

void Roots::require(const std::string& path, const std::string& referrer) const {
  const std::string real = real_path(path);
  if (!any_of(folders_, [&](const std::string& folder) { return is_within(real, folder); })) {
    throw InputError({referrer}, "a reference leads to " + real + ", outside the given folders",
                     "If that is intended, add: --allow-path " + parent_path(real));
  }
}

}  // namespace semproof
