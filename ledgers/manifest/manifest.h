#pragma once

#include <map>
#include <string>
#include <string_view>

#include "ledgers/manifest/exports.h"
#include "validator/document/value.h"

namespace semproof::manifest {

/// A package.json as its users get it: pnpm and Yarn put fields of `publishConfig`, such as
/// `exports` and `main`, in place of the package's own. Positions still point into the file.
Value as_published(const Value& package);

/// Whether a field of `publishConfig` replaces the field of that name.
bool is_replaced_on_publishing(std::string_view field);

/// Whether the package has no `exports`, so that `main` is its entry point and each of its files
/// can be imported by its path.
bool exposes_every_file(const Value& package);

/// What can be imported from a package. Without `exports`, that is `"./*": "./*"` and a "." that
/// leads to `types`, `browser` and `module` under the conditions of those names, else to `main`,
/// else to index.js. Those targets may lack their extension, as `"main": "lib/index"` does.
ExportMap entry_points(const Value& package);

struct Command {
  std::string file;  ///< From the package's folder.
  Position position;
};

/// What `bin` installs, by name.
std::map<std::string, Command> commands_of(const Value& package);

}  // namespace semproof::manifest
