#include "gates/config/base_ref.h"

#include <array>
#include <cstdlib>
#include <map>

#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof {
namespace {

constexpr std::array<std::string_view, 4> kUsualNames{"main", "master", "trunk", "develop"};

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string line_of(const GitRepository& repository, const std::vector<std::string>& arguments) {
  return std::string(trim(repository.try_run(arguments).value_or("")));
}

/// Empty for a detached HEAD, unless the CI service says which branch it is building.
std::string current_branch(const GitRepository& repository) {
  std::string full = line_of(repository, {"symbolic-ref", "--quiet", "HEAD"});
  for (const char* state : {"rebase-merge/head-name", "rebase-apply/head-name"}) {
    const std::string file = join_path(repository.git_folder(), state);
    if (full.empty() && is_file(file)) {
      full = std::string(trim(read_file(file)));
    }
  }
  if (std::string_view name = full; consume(name, "refs/heads/")) {
    return std::string(name);
  }
  const std::string on_github = variable("GITHUB_REF_NAME");
  return on_github.empty() ? variable("CI_COMMIT_REF_NAME") : on_github;
}

/// A clone of somebody's work tree gets as `origin/HEAD` whatever was checked out there, often the
/// very branch that is to be judged. A server's `origin/HEAD` is its default branch.
bool is_checked_out_by_chance(const GitRepository& repository, std::string_view name,
                              const std::string& head) {
  if (holds(kUsualNames, name)) {
    return false;
  }
  const std::string url = line_of(repository, {"config", "--get", "remote.origin.url"});
  const bool is_local = !contains(url, ":") || url.starts_with("file:");
  return is_local && !is_other_branch(repository, "origin/" + std::string(name), head);
}

/// Whether HEAD is the merge commit that the service made for this build, whose id is `built`.
bool is_trial_merge(const GitRepository& repository, const std::string& built) {
  return repository.try_resolve("HEAD^2") &&
         (built.empty() || repository.try_resolve("HEAD") == built);
}

/// Both services build a request merged into the tip of its target. The commit that they report as
/// its base can be older, and would let the branch pass under a changeset that was merged since.
bool builds_trial_merge(const GitRepository& repository) {
  const std::string ref = variable("GITHUB_REF");
  if (ref.starts_with("refs/pull/") && ref.ends_with("/merge")) {
    return is_trial_merge(repository, variable("GITHUB_SHA"));
  }
  const std::string event = variable("CI_MERGE_REQUEST_EVENT_TYPE");
  return (event == "merged_result" || event == "merge_train") &&
         is_trial_merge(repository, variable("CI_COMMIT_SHA"));
}

/// A merge queue's branch is `gh-readonly-queue/main/pr-12-BASE`, on top of the entry before it.
std::string base_of_merge_queue() {
  const std::string ref = variable("GITHUB_REF");
  return ref.starts_with("refs/heads/gh-readonly-queue/") ? ref.substr(ref.rfind('-') + 1) : "";
}

}  // namespace

std::optional<std::string> base_from_ci(const GitRepository& repository) {
  const std::string github_target = variable("GITHUB_BASE_REF");
  const std::string gitlab_target = variable("CI_MERGE_REQUEST_TARGET_BRANCH_NAME");
  const bool is_request = !github_target.empty() || !gitlab_target.empty();
  if (is_request && builds_trial_merge(repository)) {
    return "HEAD^1";
  }
  // GitLab fetches no target branch, and the one that a runner has kept may be weeks old.
  for (const std::string& commit :
       {base_of_merge_queue(),
        gitlab_target.empty() ? "" : variable("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"),
        gitlab_target.empty() ? "" : variable("CI_MERGE_REQUEST_DIFF_BASE_SHA")}) {
    if (!commit.empty() && repository.try_resolve(commit)) {
      return commit;
    }
  }
  for (const std::string& target : {github_target, gitlab_target}) {
    if (!target.empty()) {
      return repository.try_resolve("origin/" + target) ? "origin/" + target : target;
    }
  }
  return std::nullopt;
}

std::optional<std::string> default_branch(const GitRepository& repository,
                                          const std::string& head) {
  std::vector<std::string> usual;
  for (const std::string_view name : kUsualNames) {
    usual.push_back("refs/remotes/origin/" + std::string(name));
    usual.push_back("refs/heads/" + std::string(name));
  }
  std::vector<std::string> arguments{"for-each-ref", "--format=%(refname) %(symref)",
                                     "refs/remotes/origin/HEAD"};
  append(arguments, usual);
  const std::string output = repository.run(arguments);
  std::map<std::string_view, std::string_view> targets;
  for (const std::string_view line : split_lines(output)) {
    targets[line.substr(0, line.find(' '))] = line.substr(line.find(' ') + 1);
  }
  const std::string* found =
      first_of(usual, [&](const std::string& ref) { return targets.contains(ref); });
  std::string_view name = targets["refs/remotes/origin/HEAD"];
  if (consume(name, "refs/remotes/origin/") &&
      (found == nullptr || !is_checked_out_by_chance(repository, name, head))) {
    return "origin/" + std::string(name);
  }
  if (found == nullptr) {
    return std::nullopt;
  }
  return found->substr(found->find('/', std::string_view("refs/").size()) + 1);
}

bool is_other_branch(const GitRepository& repository, const std::string& ref,
                     const std::string& head) {
  const auto full_name = [&](const std::string& name) {
    return line_of(repository, {"rev-parse", "--verify", "--quiet", "--symbolic-full-name",
                                "--end-of-options", name});
  };
  std::string full = full_name(ref);
  if (full.empty()) {
    full = full_name("origin/" + ref);
  }
  std::string_view name = full;
  if (consume(name, "refs/remotes/")) {
    name.remove_prefix(name.find('/') + 1);
  } else if (!consume(name, "refs/heads/")) {
    return false;
  }
  const std::string current = head == "HEAD" ? current_branch(repository) : "";
  if (!current.empty()) {
    return name != current;
  }
  // Without a name to go by, a branch that already holds the commit may be its own.
  return !repository.try_run({"merge-base", "--is-ancestor", "--end-of-options", head, full});
}

}  // namespace semproof
