#include "ledgers/changeset/package.h"

#include <array>
#include <utility>

#include "validator/base/error.h"

namespace semproof::changeset {

Package read_package(const Document& manifest) {
  const Value& root = manifest.root;
  if (!root.is_object()) {
    throw InputError(manifest.locate(""), "a package.json must hold an object");
  }
  const std::size_t slash = manifest.name.rfind('/');
  Package package{
      .name = std::string(root["name"].as_string()),
      .folder = slash == std::string::npos ? "" : manifest.name.substr(0, slash),
      .version = std::string(root["version"].as_string()),
      .is_private = root["private"].as_boolean() || root["private"].as_string() == "true",
      .location = {manifest.name, manifest.locate("/version").position}};
  constexpr std::array kLists{std::pair{"dependencies", DependencyKind::kRuntime},
                              std::pair{"devDependencies", DependencyKind::kDevelopment},
                              std::pair{"peerDependencies", DependencyKind::kPeer},
                              std::pair{"optionalDependencies", DependencyKind::kOptional}};
  for (const auto& [key, kind] : kLists) {
    for (const Member& entry : root[key].members()) {
      package.dependencies.push_back({entry.key, std::string(entry.value.as_string()), kind});
    }
  }
  if (root["files"].is_array()) {
    package.files = strings_of(root["files"]);
  }
  return package;
}

}  // namespace semproof::changeset
