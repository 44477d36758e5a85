#include "gates/workspace/git.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "gates/workspace/files.h"
#include "gates/workspace/process.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof {
namespace {

constexpr const char* kFetchMore =
    "Fetch the full history: `git fetch --unshallow`, or `fetch-depth: 0` in a GitHub checkout.";

ProcessResult run_git(const std::string& folder, const std::vector<std::string>& arguments,
                      std::string input = {}, const std::string& index_file = {}) {
  std::vector<std::string> command{"git"};
  append(command, arguments);
  // A reader has no need to refresh the index, and nobody is there to answer a prompt.
  ProcessOptions options{
      .folder = folder,
      .environment = {{"GIT_OPTIONAL_LOCKS", "0"}, {"GIT_TERMINAL_PROMPT", "0"}, {"LC_ALL", "C"}},
      .input = std::move(input)};
  if (!index_file.empty()) {
    options.environment.emplace_back("GIT_INDEX_FILE", index_file);
  }
  return run_process(command, options);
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

std::vector<std::string_view> records_of(std::string_view output) {
  std::vector<std::string_view> records = split(output, '\0');
  records.pop_back();
  return records;
}

template <typename T>
std::vector<T> by_path(std::vector<T> entries) {
  std::stable_sort(entries.begin(), entries.end(),
                   [](const T& left, const T& right) { return left.path < right.path; });
  return entries;
}

std::vector<ChangedPath> diff_paths(const GitRepository& repository,
                                    const std::vector<std::string>& sides) {
  std::vector<std::string> arguments{"diff",           "--name-status", "-z",
                                     "--find-renames", "--no-relative", "--no-ext-diff"};
  append(arguments, sides);
  arguments.emplace_back("--");
  const std::string output = repository.run(arguments);
  const std::vector<std::string_view> records = records_of(output);
  std::vector<ChangedPath> changes;
  for (std::size_t at = 0; at + 1 < records.size(); at += 2) {
    const char letter = records[at].front();
    ChangedPath change{.path = std::string(records[at + 1])};
    if (letter == 'R' && at + 2 < records.size()) {
      change = {PathStatus::kRenamed, std::string(records[++at + 1]), change.path};
    } else if (letter == 'A' || letter == 'D') {
      change.status = letter == 'A' ? PathStatus::kAdded : PathStatus::kDeleted;
    }
    changes.push_back(std::move(change));
  }
  return by_path(std::move(changes));
}

/// Reads `mode ... id ...<TAB>path` records, whose id is word number `id_word`.
std::vector<TreeEntry> entries_of(std::string_view output, std::size_t id_word) {
  std::vector<TreeEntry> entries;
  for (const std::string_view record : records_of(output)) {
    const std::size_t tab = record.find('\t');
    const std::vector<std::string_view> words = split(record.substr(0, tab), ' ');
    const std::string_view path = record.substr(tab + 1);
    if (words.size() > id_word && words[0] != "160000" &&
        (entries.empty() || entries.back().path != path)) {
      entries.push_back({std::string(path), std::string(words[id_word]), words[0] == "120000"});
    }
  }
  return by_path(std::move(entries));
}

}  // namespace

GitRepository::GitRepository(std::string root) : root_(std::move(root)) {}

std::optional<GitRepository> GitRepository::find(const std::string& folder) {
  ProcessResult result = run_git(folder, {"rev-parse", "--show-toplevel"});
  if (!result.succeeded() && (contains(result.errors, "not a git repository") ||
                              contains(result.errors, "must be run in a work tree"))) {
    return std::nullopt;
  }
  std::string root = output_of(std::move(result), "rev-parse");
  root.pop_back();
  return GitRepository(std::move(root));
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

std::optional<std::string> GitRepository::try_resolve(std::string_view ref) const {
  const ProcessResult result = run_git(root_, {"rev-parse", "--verify", "--quiet",
                                               "--end-of-options", std::string(ref) + "^{commit}"});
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
  throw InputError({}, "git knows no commit, branch or tag " + quote(ref),
                   "Check the name with `git branch --all`, or fetch it first.");
}

std::string GitRepository::merge_base(std::string_view base, std::string_view head) const {
  const auto attempt = [&](const std::string& name) {
    return run_git(root_, {"merge-base", "--end-of-options", name, std::string(head)});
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

std::string GitRepository::default_base() const {
  for (const char* variable : {"GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME"}) {
    const char* target = std::getenv(variable);
    if (target != nullptr && *target != 0) {
      const std::string remote = std::string("origin/") + target;
      return try_resolve(remote) ? remote : target;
    }
  }
  std::vector<std::string> arguments{"for-each-ref", "--format=%(refname) %(symref:short)",
                                     "refs/remotes/origin/HEAD"};
  for (const std::string name : {"main", "master", "trunk", "develop"}) {
    arguments.push_back("refs/remotes/origin/" + name);
    arguments.push_back("refs/heads/" + name);
  }
  const std::string output = run(arguments);
  for (const std::string& wanted : std::span(arguments).subspan(2)) {
    for (const std::string_view line : split_lines(output)) {
      if (line.starts_with(wanted + " ")) {
        const std::string_view target = line.substr(wanted.size() + 1);
        return target.empty() ? wanted.substr(wanted.find('/', 5) + 1) : std::string(target);
      }
    }
  }
  (void)resolve("HEAD");
  throw NotMeasured(
      {}, "cannot tell which branch this change is bound for",
      is_shallow() ? kFetchMore : "Name it with --base, or `base:` in semproof.yaml.");
}

std::vector<ChangedPath> GitRepository::changed_paths(std::string_view commit) const {
  std::vector<ChangedPath> changes = diff_paths(*this, {"--end-of-options", std::string(commit)});
  const std::string untracked = run({"ls-files", "-z", "--others", "--exclude-standard"});
  for (const std::string_view path : records_of(untracked)) {
    if (!path.ends_with('/')) {
      changes.push_back({PathStatus::kAdded, std::string(path)});
    }
  }
  return by_path(std::move(changes));
}

std::vector<ChangedPath> GitRepository::changed_paths(std::string_view from,
                                                      std::string_view to) const {
  return diff_paths(*this, {"--end-of-options", std::string(from), std::string(to)});
}

std::vector<ChangedPath> GitRepository::staged_paths(std::string_view commit) const {
  return commit.empty() ? diff_paths(*this, {"--cached"})
                        : diff_paths(*this, {"--cached", "--end-of-options", std::string(commit)});
}

std::vector<TreeEntry> GitRepository::list_tree(std::string_view commit) const {
  ProcessResult result = run_git(
      root_, {"ls-tree", "-r", "-z", "--full-tree", "--end-of-options", std::string(commit)});
  if (!result.succeeded()) {
    (void)resolve(commit);
  }
  return entries_of(output_of(std::move(result), "ls-tree"), 2);
}

std::vector<TreeEntry> GitRepository::list_index() const {
  return entries_of(run({"ls-files", "-z", "--stage"}), 1);
}

std::vector<std::string> GitRepository::changed_submodules(std::string_view commit,
                                                           bool staged) const {
  const std::string output = run({"diff-index", "-z", "--ignore-submodules=untracked",
                                  staged ? "--cached" : "--raw", std::string(commit), "--"});
  const std::vector<std::string_view> records = records_of(output);
  std::vector<std::string> paths;
  for (std::size_t at = 0; at + 1 < records.size(); at += 2) {
    if (contains(records[at].substr(0, 15), "160000")) {
      paths.emplace_back(records[at + 1]);
    }
  }
  return paths;
}

std::vector<std::string> GitRepository::list_work_tree() const {
  const std::string output = run({"ls-files", "-z", "--cached", "--others", "--exclude-standard"});
  std::vector<std::string> paths;
  for (const std::string_view path : records_of(output)) {
    if (is_file(join_path(root_, path))) {
      paths.emplace_back(path);
    }
  }
  sort_distinct(paths);
  return paths;
}

std::vector<std::string> GitRepository::read_blobs(const std::vector<std::string>& ids) const {
  if (ids.empty()) {
    return {};
  }
  const std::string output = output_of(
      run_git(root_, {"cat-file", "--batch", "--buffer"}, join(ids, "\n") + "\n"), "cat-file");
  std::string_view rest = output;
  std::vector<std::string> contents;
  for (const std::string& id : ids) {
    const std::string_view header = rest.substr(0, rest.find('\n'));
    const std::string_view digits = header.substr(header.rfind(' ') + 1);
    std::size_t size = 0;
    if (std::from_chars(digits.begin(), digits.end(), size).ec != std::errc() ||
        header.size() + size + 2 > rest.size()) {
      throw NotMeasured({}, "git does not have the object " + id, kFetchMore);
    }
    contents.emplace_back(rest.substr(header.size() + 1, size));
    rest.remove_prefix(header.size() + size + 2);
  }
  return contents;
}

GitRepository GitRepository::with_index(std::string file) const {
  GitRepository copy = *this;
  copy.index_file_ = std::move(file);
  return copy;
}

std::string GitRepository::run(const std::vector<std::string>& arguments) const {
  return output_of(run_git(root_, arguments, {}, index_file_), arguments.at(0));
}

}  // namespace semproof
