#include "gates/config/branch.h"

#include <fmt/core.h>

#include <future>
#include <map>

#include "gates/config/base_ref.h"
#include "gates/config/sections/base.h"
#include "gates/workspace/files.h"
#include "gates/workspace/git_tree.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof {
namespace {

constexpr std::string_view kChangesetsFile = ".changeset/config.json";

/// The current folder and each above it, as paths from the root; the root is last, and empty.
std::vector<std::string> folders_upwards(const GitRepository& repository) {
  const std::string top = real_path(repository.root());
  const std::string here = real_path(current_folder());
  std::vector<std::string> folders;
  if (here != top && is_within(here, top)) {
    for (std::string folder = relative_path(here, top); !folder.empty();
         folder = parent_path(folder)) {
      folders.push_back(folder);
    }
  }
  folders.emplace_back();
  return folders;
}

/// The path from the root of a file that the user named, unless it lies outside.
std::optional<std::string> path_in_repository(const GitRepository& repository,
                                              const std::string& path) {
  const std::string top = real_path(repository.root());
  const std::string file = join_path(real_path(parent_path(absolute_path(path))), file_name(path));
  return is_within(file, top) ? std::optional(relative_path(file, top)) : std::nullopt;
}

class Opener {
 public:
  Opener(const GitRepository& repository, const BranchRequest& request)
      : repository_(repository),
        request_(request),
        folders_(folders_upwards(repository)),
        config_file_(request.config_path ? path_in_repository(repository, *request.config_path)
                                         : std::nullopt),
        head_(request.head.value_or("HEAD")),
        merging_(request.head ? std::vector<std::string>() : repository.merge_heads()),
        head_id_(std::async(std::launch::async, [this] { return repository_.resolve(head_); })) {}

  [[nodiscard]] Branch open() const {
    if (request_.base) {
      return against(*request_.base);
    }
    if (const std::optional<std::string> ref =
            request_.head ? std::nullopt : base_from_ci(repository_)) {
      return against(*ref);
    }
    return against_stated_base();
  }

 private:
  /// A branch that could name its own base could name itself, and would have changed nothing. So
  /// the setting is read where the branch left the default branch. The branch's own counts only
  /// if it names another branch that says the same, as a maintenance branch `v1` does.
  [[nodiscard]] Branch against_stated_base() const {
    const std::optional<std::string> usual = default_branch(repository_, head_);
    if (!usual) {
      return against_own_word();
    }
    // `baseBranch` mostly names this very branch, so git need not be asked for it again.
    branches_.emplace(usual->starts_with("origin/") ? usual->substr(usual->find('/') + 1) : *usual,
                      usual);
    std::optional<Branch> branch;
    try {
      branch = against(*usual);
    } catch (const NotMeasured&) {
      // The default branch may be unrelated, or too shallow, where the stated one is not.
      if (std::optional<Branch> other = against_other_branch(own_stated_base())) {
        return *std::move(other);
      }
      throw;
    }
    const std::optional<std::string> trusted = stated_base(*branch->before, branch->old_config);
    const std::optional<std::string> claimed = stated_base(*branch->after, branch->config);
    if (claimed != trusted) {
      if (std::optional<Branch> other = against_other_branch(claimed)) {
        return *std::move(other);
      }
    }
    if (trusted && *trusted != *usual) {
      branch = rebased(*std::move(branch), *trusted);
    }
    if (claimed && claimed != trusted && *claimed != branch->base_ref) {
      branch->notes.push_back(fmt::format(
          "this branch names {} as its base, which counts only once the base says so; it was "
          "compared with {}, and --base names another",
          *claimed, branch->base_ref));
    }
    return *std::move(branch);
  }

  [[nodiscard]] std::optional<Branch> against_other_branch(
      const std::optional<std::string>& ref) const {
    if (!ref || !is_other_branch(repository_, *ref, head_)) {
      return std::nullopt;
    }
    Branch branch = against(*ref);
    if (stated_base(*branch.before, branch.old_config) != ref) {
      return std::nullopt;
    }
    return branch;
  }

  /// Without a default branch, there is nothing to hold the setting against. A branch that names
  /// itself may be the trunk, with work to commit; with none, a pass would say nothing.
  [[nodiscard]] Branch against_own_word() const {
    if (const std::optional<std::string> ref = own_stated_base()) {
      Branch branch = against(*ref);
      if (branch.staged || !branch.changes.empty() || is_other_branch(repository_, *ref, head_)) {
        return branch;
      }
      throw NotMeasured({}, fmt::format("this branch names {} as its base, which is itself", *ref),
                        "Name the branch that it is bound for with --base.");
    }
    throw NotMeasured({}, "cannot tell which branch this change is bound for",
                      repository_.is_shallow()
                          ? "Fetch the full history: `git fetch --unshallow`, or `fetch-depth: 0` "
                            "in a GitHub checkout."
                          : "Name it with --base, or `base:` in semproof.yaml.");
  }

  [[nodiscard]] std::optional<std::string> own_stated_base() const {
    const Branch itself = from_commit(head_id_.get());
    return stated_base(*itself.after, itself.config);
  }

  /// `base` in semproof.yaml, else Changesets' `baseBranch` if there is such a branch.
  [[nodiscard]] std::optional<std::string> stated_base(const FileTree& tree,
                                                       const Config& config) const {
    if (const std::optional<std::string>& ref = config.get<BaseSettings>().ref) {
      return ref;
    }
    const std::string name = changesets_base(tree, config);
    if (name.empty()) {
      return std::nullopt;
    }
    const auto [at, is_new] = branches_.try_emplace(name);
    for (const std::string& ref : {"origin/" + name, name}) {
      if (is_new && !at->second && repository_.try_resolve(ref)) {
        at->second = ref;
      }
    }
    return at->second;
  }

  [[nodiscard]] std::string changesets_base(const FileTree& tree, const Config& config) const {
    std::vector<std::string> folders = folders_;
    if (config.exists()) {
      folders = {config.folder(), ""};
    }
    for (const std::string& folder : folders) {
      if (const std::string path = join_path(folder, kChangesetsFile); tree.exists(path)) {
        try {
          return std::string(tree.load(path).root["baseBranch"].as_string());
        } catch (const InputError&) {
          // The commands that need the file report what is wrong with it.
          return "";
        }
      }
    }
    return "";
  }

  [[nodiscard]] std::string start_of(const std::string& ref) const {
    return request_.start == StartAt::kBase ? repository_.resolve(ref)
                                            : repository_.merge_base(ref, head_, merging_);
  }

  [[nodiscard]] Branch against(const std::string& ref) const {
    Branch branch = from_commit(start_of(ref));
    branch.base_ref = ref;
    return branch;
  }

  [[nodiscard]] Branch rebased(Branch branch, const std::string& ref) const {
    if (const std::string start = start_of(ref); start != branch.base) {
      branch = from_commit(start);
    }
    branch.base_ref = ref;
    return branch;
  }

  [[nodiscard]] Branch from_commit(const std::string& commit) const {
    Branch branch{.repository = repository_,
                  .base = commit,
                  .head = head_id_.get(),
                  .staged = request_.staged && !request_.head,
                  .is_commit = request_.head.has_value()};
    TreePair pair;
    if (branch.is_commit) {
      pair = two_commits(repository_, commit, branch.head);
    } else {
      pair = (branch.staged ? commit_and_index : commit_and_work_tree)(repository_, commit);
    }
    branch.before = std::move(pair.before);
    branch.after = std::move(pair.after);
    branch.changes = std::move(pair.changes);
    branch.submodules = std::move(pair.submodules);
    for (const ChangedPath& change : branch.changes) {
      branch.touched.insert(branch.touched.end(), {change.path, change.old_path});
    }
    std::erase(branch.touched, "");
    sort_distinct(branch.touched);
    pair.prefetch(likely_paths(branch));
    branch.config = own_config(branch);
    try {
      branch.old_config = base_config(branch);
    } catch (const InputError& error) {
      // The branch may be there to mend it.
      branch.notes.push_back(fmt::format("the old configuration cannot be read: {}", error.what()));
    }
    return branch;
  }

  /// The files that may hold the configuration, on either side.
  [[nodiscard]] std::vector<std::string> config_candidates() const {
    std::vector<std::string> paths;
    for (const std::string& folder : folders_) {
      paths.insert(paths.end(),
                   {join_path(folder, kConfigName), join_path(folder, kOtherConfigName)});
    }
    return paths;
  }

  /// Each read from a commit or the index starts git, so what most commands need comes at once.
  [[nodiscard]] std::vector<std::string> likely_paths(const Branch& branch) const {
    std::vector<std::string> paths = branch.changed_paths();
    std::erase_if(
        paths, [](const std::string& path) { return !syntax_of(path) && !path.ends_with(".md"); });
    append(paths, config_candidates());
    for (const std::string& folder : folders_) {
      paths.insert(paths.end(),
                   {join_path(folder, "package.json"), join_path(folder, kChangesetsFile)});
    }
    return paths;
  }

  [[nodiscard]] Config nearest_config(const FileTree& tree) const {
    for (const std::string& folder : folders_) {
      if (Config config = Config::from_tree(tree, folder); config.exists()) {
        return config;
      }
    }
    return {};
  }

  [[nodiscard]] Config named_config(const FileTree& tree) const {
    return Config::from_document(tree.load(*config_file_, {.syntax = Syntax::kYaml}));
  }

  /// With a commit as the head, `--config` is the file on disk: `audit` tries it on old commits.
  [[nodiscard]] Config own_config(const Branch& branch) const {
    if (!request_.config_path) {
      return nearest_config(*branch.after);
    }
    if (config_file_ && !branch.is_commit && branch.after->exists(*config_file_)) {
      return named_config(*branch.after);
    }
    return find_config_below(repository_.root(), request_.config_path);
  }

  [[nodiscard]] Config base_config(const Branch& branch) const {
    const auto is_changed = [&](const std::string& path) {
      return !branch.changes_behind(path).empty();
    };
    if (!request_.config_path) {
      return any_of(config_candidates(), is_changed) ? nearest_config(*branch.before)
                                                     : branch.config;
    }
    if (!config_file_ || !is_changed(*config_file_)) {
      return branch.config;
    }
    if (branch.before->exists(*config_file_)) {
      return named_config(*branch.before);
    }
    const ChangedPath* moved = first_of(branch.changes, [&](const ChangedPath& change) {
      return change.path == *config_file_ && change.status == PathStatus::kRenamed;
    });
    return moved != nullptr ? Config::from_document(
                                  branch.before->load(moved->old_path, {.syntax = Syntax::kYaml}))
                            : nearest_config(*branch.before);
  }

  const GitRepository& repository_;
  const BranchRequest& request_;
  std::vector<std::string> folders_;
  std::optional<std::string> config_file_;  ///< `--config`, if it lies in the repository.
  std::string head_;
  std::vector<std::string> merging_;
  /// Found while the base is, since most of a hook's time goes to waiting for git.
  std::shared_future<std::string> head_id_;
  /// The ref for each name that `baseBranch` has given.
  mutable std::map<std::string, std::optional<std::string>> branches_;
};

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

Branch Branch::open(const BranchRequest& request) { return open(GitRepository::open(), request); }

Branch Branch::open(const GitRepository& repository, const BranchRequest& request) {
  return Opener(repository, request).open();
}

Branch Branch::between(const GitRepository& repository, std::string from, std::string to,
                       std::optional<std::string> config_path) {
  return open(repository, {.base = std::move(from),
                           .config_path = std::move(config_path),
                           .head = std::move(to),
                           .start = StartAt::kBase});
}

std::vector<std::string> Branch::changed_paths() const {
  std::vector<std::string> paths = touched;
  append(paths, mapped(submodules, [](const std::string& folder) { return folder + "/*"; }));
  sort_distinct(paths);
  return paths;
}

std::vector<std::string> Branch::changes_behind(std::string_view path) const {
  std::vector<std::string> steps;
  for (const FileTreePtr& tree : {before, after}) {
    LinkTrail trail = tree->follow(path);
    append(steps, std::move(trail.links));
    steps.insert(steps.end(), {trail.target, trail.submodule});
  }
  std::erase_if(steps, [&](const std::string& step) {
    return !std::binary_search(touched.begin(), touched.end(), step);
  });
  sort_distinct(steps);
  return steps;
}

std::vector<std::string> Branch::affected_paths() const {
  std::vector<std::string> paths = before->linked_paths();
  append(paths, after->linked_paths());
  sort_distinct(paths);
  std::erase_if(paths, [&](const std::string& path) { return changes_behind(path).empty(); });
  append(paths, changed_paths());
  sort_distinct(paths);
  return paths;
}

void Branch::copy_before(const std::string& folder, const PathFilter& wanted) const {
  before->copy_to(folder, wanted);
}

void Branch::copy_after(const std::string& folder, const PathFilter& wanted) const {
  after->copy_to(folder, wanted);
}

}  // namespace semproof
