#include "gates/changeset/project.h"

#include "gates/changeset/workspace.h"
#include "gates/workspace/files.h"

namespace semproof::changeset {
namespace {

/// The nearest folder that holds `name`, from the current one up to `last`.
std::optional<std::string> nearest_with(std::string_view name, const std::string& last) {
  for (std::string folder = real_path(".");; folder = parent_path(folder)) {
    const std::string path = join_path(folder, name);
    if (is_folder(path) || is_file(path)) {
      return folder;
    }
    if (folder == last || folder == "/") {
      return std::nullopt;
    }
  }
}

}  // namespace

Project Project::find(const std::string& root, const std::optional<std::string>& config_path) {
  const std::string top = real_path(root);
  const Config found = Config::find(config_path);
  if (!found.exists()) {
    const std::string folder =
        relative_path(nearest_with(kChangesetFolder, top).value_or(top), top);
    return {.folder = folder == "." ? "" : folder};
  }
  const std::string name = file_name(found.file());
  const std::string folder = real_path(found.folder().empty() ? "." : found.folder());
  Project project{.config = found};
  project.config.rename(is_within(folder, top) ? relative_path(join_path(folder, name), top)
                                               : name);
  project.folder = project.config.folder();
  return project;
}

std::string find_root_folder() {
  const std::optional<std::string> repository = nearest_with(".git", "/");
  return repository ? *repository : nearest_with(kChangesetFolder, "/").value_or(real_path("."));
}

}  // namespace semproof::changeset
