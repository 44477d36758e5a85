#include "gates/workspace/git.h"

#include <algorithm>
#include <cstdlib>

#include <unistd.h>

#include "gates/workspace/files.h"
#include "gates/workspace/process.h"
#include "gates/workspace/system.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof {
namespace {

constexpr const char* kFetchMore =
    "Fetch the full history: `git fetch --unshallow`, or `fetch-depth: 0` in a GitHub checkout.";

using Environment = decltype(ProcessOptions::environment);

/// Leaves git to find the repository from the folder, whatever a hook's variables say.
const Environment kByFolder{{"GIT_DIR", std::nullopt},
                            {"GIT_WORK_TREE", std::nullopt},
                            {"GIT_COMMON_DIR", std::nullopt},
                            {"GIT_INDEX_FILE", std::nullopt}};

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

ProcessResult run_git(const std::string& folder, const std::vector<std::string>& arguments,
                      Environment environment, std::string input = {}) {
  // Without the setting, `git diff` would list each file that was only touched.
  std::vector<std::string> command{"git", "-c", "diff.autoRefreshIndex=true"};
  append(command, arguments);
  // A reader has no need to refresh the index, and nobody is there to answer a prompt.
  append(environment,
         Environment{{"GIT_OPTIONAL_LOCKS", "0"}, {"GIT_TERMINAL_PROMPT", "0"}, {"LC_ALL", "C"}});
  return run_process(
      command,
      {.folder = folder, .environment = std::move(environment), .input = std::move(input)});
}

std::string output_of(ProcessResult result, const std::string& command) {
  if (!result.succeeded() || result.truncated) {
    throw NotMeasured({},
                      "git " + command + " failed: " +
                          (result.truncated ? "it printed more than " + describe_size(kMaxFileBytes)
                                            : std::string(trim(result.errors))));
  }
  return std::move(result.output);
}

/// A repository's folders, all absolute.
struct Place {
  std::string root;
  std::string git_folder;
  std::string common_folder;
};

std::optional<Place> locate(const std::string& folder, const Environment& environment) {
  ProcessResult result =
      run_git(folder, {"rev-parse", "--show-toplevel", "--absolute-git-dir", "--git-common-dir"},
              environment);
  if (!result.succeeded() && (contains(result.errors, "not a git repository") ||
                              contains(result.errors, "must be run in a work tree"))) {
    return std::nullopt;
  }
  const std::string output = output_of(std::move(result), "rev-parse");
  const std::vector<std::string_view> lines = split(output, '\n');
  if (lines.size() != 4) {
    throw NotMeasured({}, "the repository's path has a line break in it", "Rename that folder.");
  }
  return Place{std::string(lines[0]), std::string(lines[1]),
               real_path(join_path(folder, lines[2]))};
}

/// In a linked work tree, git gives hooks GIT_DIR without GIT_WORK_TREE. That makes git take the
/// current folder for the root, which is wrong once the hook has run `cd packages/api`. So the
/// variables count only where they name another repository than the one around `folder`.
std::optional<Place> locate(const std::string& folder) {
  const std::string named = variable("GIT_DIR");
  if (named.empty() || !variable("GIT_WORK_TREE").empty()) {
    return locate(folder, {});
  }
  std::optional<Place> around = locate(folder, kByFolder);
  if (around && (!is_folder(named) || real_path(named) == real_path(around->git_folder))) {
    return around;
  }
  return locate(folder, {});
}

}  // namespace

std::optional<GitRepository> GitRepository::find(const std::string& folder) {
  const std::optional<Place> place = locate(folder);
  if (!place) {
    return std::nullopt;
  }
  GitRepository repository;
  repository.root_ = place->root;
  repository.git_folder_ = place->git_folder;
  repository.common_folder_ = place->common_folder;
  // `git commit -a` and `git commit FILE` give their hooks an index of their own.
  repository.index_file_ = variable("GIT_INDEX_FILE");
  return repository;
}

std::optional<GitRepository> GitRepository::submodule(std::string_view path) const {
  const std::string folder = join_path(root_, path);
  if (!is_file(folder + "/.git") && !is_folder(folder + "/.git")) {
    return std::nullopt;
  }
  const std::optional<Place> place = locate(folder, kByFolder);
  if (!place || place->root == root_) {
    return std::nullopt;
  }
  GitRepository repository;
  repository.root_ = place->root;
  repository.git_folder_ = place->git_folder;
  repository.common_folder_ = place->common_folder;
  return repository;
}

GitRepository GitRepository::open(const std::string& folder) {
  if (std::optional<GitRepository> found = find(folder)) {
    return *std::move(found);
  }
  throw NotMeasured({}, absolute_path(folder) + " is not inside a git repository",
                    "Run this command in a checkout.");
}

bool GitRepository::has_commits() const { return try_resolve("HEAD").has_value(); }

bool GitRepository::is_shallow() const {
  return trim(run({"rev-parse", "--is-shallow-repository"})) == "true";
}

bool GitRepository::is_partial() const {
  const std::string packs = join_path(common_folder_, "objects/pack");
  return is_folder(packs) && any_of(list_folder(packs), [](const std::string& name) {
           return name.ends_with(".promisor");
         });
}

std::optional<std::string> GitRepository::try_resolve(std::string_view ref) const {
  const ProcessResult result = call(
      {"rev-parse", "--verify", "--quiet", "--end-of-options", std::string(ref) + "^{commit}"});
  return result.succeeded() ? std::optional(std::string(trim(result.output))) : std::nullopt;
}

std::string GitRepository::resolve(std::string_view ref) const {
  if (std::optional<std::string> id = try_resolve(ref)) {
    return *std::move(id);
  }
  if (run({"rev-list", "--max-count=1", "--all"}).empty() && !has_commits()) {
    throw NotMeasured({}, "the repository has no commit to compare with",
                      "Commit first; to get past a hook this once, use `git commit --no-verify`.");
  }
  if (is_shallow()) {
    throw NotMeasured({}, "this shallow clone does not have " + quote(ref), kFetchMore);
  }
  if (const std::string_view start = ref.substr(0, ref.find('~'));
      start != ref && try_resolve(start)) {
    throw InputError({}, "git knows no commit " + quote(ref),
                     "The history of " + quote(start) + " is shorter; `git log` shows it.");
  }
  throw InputError({}, "git knows no commit, branch or tag " + quote(ref),
                   "Check the name with `git branch --all`, or fetch it first.");
}

std::string GitRepository::merge_base(std::string_view base, std::string_view head,
                                      const std::vector<std::string>& merging) const {
  const auto attempt = [&](const std::string& name) {
    std::vector<std::string> arguments{"merge-base", "--end-of-options", name, std::string(head)};
    append(arguments, merging);
    return call(arguments);
  };
  ProcessResult result = attempt(std::string(base));
  if (result.exit_code > 1) {
    (void)resolve(head);
    const std::string remote = "origin/" + std::string(base);
    result = attempt(try_resolve(remote) ? remote : resolve(base));
  }
  if (result.exit_code != 1) {
    return std::string(trim(output_of(std::move(result), "merge-base")));
  }
  const std::string cause = quote(base) + " and " + std::string(head) + " have no merge base";
  if (is_shallow()) {
    throw NotMeasured({}, cause + " in this shallow clone", kFetchMore);
  }
  throw NotMeasured({}, cause, "Name a branch that this one was forked from, with --base.");
}

std::vector<std::string> GitRepository::merge_heads() const {
  const std::string file = join_path(git_folder_, "MERGE_HEAD");
  std::vector<std::string> heads;
  if (is_file(file)) {
    const std::string text = read_file(file);
    for (const std::string_view id : words(text)) {
      heads.emplace_back(id);
    }
    return heads;
  }
  // The pre-merge-commit hook runs before that file is written, with GITHEAD_<id> for each.
  for (const std::string& each : os::environment()) {
    if (std::string_view name = each; consume(name, "GITHEAD_")) {
      if (std::optional<std::string> id = try_resolve(name.substr(0, name.find('=')))) {
        heads.push_back(*std::move(id));
      }
    }
  }
  return heads;
}

std::vector<std::optional<std::string>> GitRepository::read_blobs(
    const std::vector<std::string>& ids) const {
  if (ids.empty()) {
    return {};
  }
  ProcessResult result = call({"cat-file", "--batch", "--buffer"}, join(ids, "\n") + "\n");
  if (result.truncated && ids.size() > 1) {
    result = {};
    const auto middle = ids.begin() + std::ssize(ids) / 2;
    std::vector<std::optional<std::string>> contents = read_blobs({ids.begin(), middle});
    append(contents, read_blobs({middle, ids.end()}));
    return contents;
  }
  const std::string output = output_of(std::move(result), "cat-file");
  std::string_view rest = output;
  std::vector<std::optional<std::string>> contents(ids.size());
  // Each is `ID blob SIZE`, the content and a line break, or else `ID missing`.
  for (std::optional<std::string>& content : contents) {
    const std::string_view header = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), header.size() + 1));
    const std::optional<std::int64_t> size = parse_integer(header.substr(header.rfind(' ') + 1));
    if (size && *size < std::ssize(rest)) {
      content = rest.substr(0, static_cast<std::size_t>(*size));
      rest.remove_prefix(content->size() + 1);
    }
  }
  return contents;
}

GitRepository GitRepository::with_index(std::string file) const {
  GitRepository copy = *this;
  copy.index_file_ = std::move(file);
  return copy;
}

ProcessResult GitRepository::call(const std::vector<std::string>& arguments,
                                  std::string input) const {
  const std::optional<std::string> index =
      index_file_.empty() ? std::nullopt : std::optional(index_file_);
  return run_git(root_, arguments,
                 {{"GIT_DIR", git_folder_},
                  {"GIT_WORK_TREE", root_},
                  {"GIT_COMMON_DIR", std::nullopt},
                  {"GIT_INDEX_FILE", index}},
                 std::move(input));
}

std::string GitRepository::run(const std::vector<std::string>& arguments, std::string input) const {
  return output_of(call(arguments, std::move(input)), arguments.at(0));
}

std::optional<std::string> GitRepository::try_run(const std::vector<std::string>& arguments,
                                                  std::string input) const {
  ProcessResult result = call(arguments, std::move(input));
  if (!result.succeeded() || result.truncated) {
    return std::nullopt;
  }
  return std::move(result.output);
}

}  // namespace semproof
