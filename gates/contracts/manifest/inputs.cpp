#include "gates/contracts/manifest/inputs.h"

#include "gates/contracts/manifest/published_range.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::contracts {

ManifestInputs::ManifestInputs(const Comparison& frame) {
  for (const std::string& path : frame.changes.paths()) {
    if (file_name(path) == "package.json" || !frame.after.tree().exists(path)) {
      for (std::string folder = path; !folder.empty() && folder != "/";) {
        folder = parent_path(folder);
        reshaped_.insert(folder);
      }
    }
    if (catalogs_in(frame.before.tree(), path) != catalogs_in(frame.after.tree(), path)) {
      catalogs_.insert(parent_path(path));
    }
  }
}

bool ManifestInputs::have_changed(const std::string& path) const {
  return file_name(path) == "package.json" &&
         (reshaped_.contains(parent_path(path)) ||
          any_of(catalogs_, [&](const std::string& folder) { return is_within(path, folder); }));
}

}  // namespace semproof::contracts
