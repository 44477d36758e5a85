#include "gates/contracts/zod/offer.h"

#include "gates/contracts/zod/entries.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts {
namespace {

bool depends_on_zod(const FileTree& tree, const std::string& manifest) {
  try {
    const Value package = tree.load(manifest).root;
    // A workspace's root would answer for the schemas of all its members.
    return package.find("workspaces") == nullptr &&
           (package["dependencies"].find("zod") != nullptr ||
            package["peerDependencies"].find("zod") != nullptr);
  } catch (const InputError&) {
    return false;
  }
}

/// A line such as `export const User = z.object({`.
bool exports_schema(std::string_view source) {
  return any_of(split_lines(source), [](std::string_view line) {
    return line.starts_with("export ") && (contains(line, " z.") || line.ends_with(" z"));
  });
}

}  // namespace

std::vector<std::string> packages_with_zod_schemas(const FileTree& tree) {
  std::vector<std::string> folders;
  for (const std::string& path : tree.list()) {
    if (file_name(path) == "package.json" && depends_on_zod(tree, path) &&
        any_of(tree.list_below(parent_path(path)), [&](const std::string& file) {
          return zod::is_script(file) && !contains(file, ".test.") &&
                 exports_schema(tree.read(file));
        })) {
      folders.push_back(normalise_path(parent_path(path)));
    }
  }
  return folders;
}

}  // namespace semproof::contracts
