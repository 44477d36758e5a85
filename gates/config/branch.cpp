#include "gates/config/branch.h"

#include <cstdlib>

#include "gates/config/sections/base.h"
#include "gates/workspace/files.h"
#include "gates/workspace/parallel.h"
#include "validator/base/sequence.h"

namespace semproof {
namespace {

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != 0;
}

/// The Changesets tool's own setting, if that branch exists.
std::optional<std::string> changesets_base(const GitRepository& repository) {
  const std::string path = join_path(repository.root(), ".changeset/config.json");
  const std::string name(is_file(path) ? load_document(path).root["baseBranch"].as_string() : "");
  if (name.empty() || name == "main") {
    return std::nullopt;
  }
  for (const std::string& ref : {"origin/" + name, name}) {
    if (repository.try_resolve(ref)) {
      return ref;
    }
  }
  return std::nullopt;
}

std::string base_of(const Branch& branch, const BranchRequest& request) {
  if (request.base) {
    return *request.base;
  }
  // A pull request knows its target, and the branch's own files do not get to overrule that.
  if (!is_set("GITHUB_BASE_REF") && !is_set("CI_MERGE_REQUEST_TARGET_BRANCH_NAME")) {
    if (const std::optional<std::string>& configured = branch.config.get<BaseSettings>().ref) {
      return *configured;
    }
    if (std::optional<std::string> ref = changesets_base(branch.repository)) {
      return *ref;
    }
  }
  return branch.repository.default_base();
}

/// Both trees know their content ids, so git need not be asked again.
std::vector<ChangedPath> compare_ids(const FileTree& before, const FileTree& after) {
  std::vector<std::string> paths;
  std::set_union(before.list().begin(), before.list().end(), after.list().begin(),
                 after.list().end(), std::back_inserter(paths));
  std::vector<ChangedPath> changes;
  for (std::string& path : paths) {
    const std::string_view old_id = before.content_id(path);
    const std::string_view new_id = after.content_id(path);
    if (old_id != new_id) {
      const PathStatus status = new_id.empty() ? PathStatus::kDeleted : PathStatus::kModified;
      changes.push_back({old_id.empty() ? PathStatus::kAdded : status, std::move(path)});
    }
  }
  return changes;
}

/// Each read from the index starts git, so what most commands will ask for is fetched at once.
void prefetch_likely(const Branch& branch) {
  std::vector<std::string> paths = branch.changed_paths();
  std::erase_if(paths,
                [](const std::string& path) { return !syntax_of(path) && !path.ends_with(".md"); });
  paths.insert(paths.end(), {branch.config.file(), "package.json", ".changeset/config.json"});
  parallel_for(
      2, 0, [&](std::size_t side) { (side == 0 ? branch.before : branch.after)->prefetch(paths); });
}

}  // namespace

Config find_config_below(const std::string& root, const std::optional<std::string>& path) {
  Config config = Config::find(path);
  if (config.exists()) {
    const std::string top = real_path(root);
    const std::string file = join_path(real_path(config.folder()), file_name(config.file()));
    config.rename(is_within(file, top) ? relative_path(file, top) : file_name(file));
  }
  return config;
}

Branch Branch::open(const BranchRequest& request) {
  Branch branch{GitRepository::open()};
  const GitRepository& repository = branch.repository;
  branch.staged = request.staged;
  branch.config = find_config_below(repository.root(), request.config_path);
  parallel_for(2, 0, [&](std::size_t task) {
    if (task == 0) {
      branch.base_ref = base_of(branch, request);
      branch.base = repository.merge_base(branch.base_ref);
      branch.before = commit_tree(repository, branch.base);
    } else {
      branch.head = repository.resolve("HEAD");
      branch.after = request.staged ? index_tree(repository) : work_tree(repository);
    }
  });
  branch.changes = request.staged ? compare_ids(*branch.before, *branch.after)
                                  : repository.changed_paths(branch.base);
  if (branch.before->exists(".gitmodules") || branch.after->exists(".gitmodules")) {
    branch.submodules = repository.changed_submodules(branch.base, request.staged);
  }
  if (request.staged) {
    prefetch_likely(branch);
  }
  if (request.staged && !request.config_path && branch.after->exists(branch.config.file())) {
    branch.config = Config::from_tree(*branch.after, branch.config.folder());
  }
  return branch;
}

std::vector<std::string> Branch::changed_paths() const {
  std::vector<std::string> paths;
  for (const ChangedPath& change : changes) {
    paths.insert(paths.end(), {change.path, change.old_path});
  }
  append(paths, mapped(submodules, [](const std::string& folder) { return folder + "/*"; }));
  std::erase(paths, "");
  sort_distinct(paths);
  return paths;
}

}  // namespace semproof
