#include "tests/support/sandbox.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "gates/workspace/files.h"
#include "gates/workspace/process.h"
#include "tests/support/places.h"
#include "validator/document/reader.h"

namespace semproof::testing {
namespace {

constexpr double kTimeLimitSeconds = 600;

ProcessOptions shielded(const std::string& root) {
  ProcessOptions options{.folder = root, .time_limit_seconds = kTimeLimitSeconds};
  options.environment = {{"GIT_CONFIG_GLOBAL", "/dev/null"},
                         {"GIT_CONFIG_NOSYSTEM", "1"},
                         {"GIT_CEILING_DIRECTORIES", parent_path(root)},
                         {"GIT_AUTHOR_NAME", "semproof tests"},
                         {"GIT_AUTHOR_EMAIL", "tests@example.invalid"},
                         {"GIT_COMMITTER_NAME", "semproof tests"},
                         {"GIT_COMMITTER_EMAIL", "tests@example.invalid"}};
  for (const char* name :
       {"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE", "CI", "GITHUB_ACTIONS", "GITHUB_BASE_REF",
        "GITHUB_REF", "GITHUB_REF_NAME", "GITHUB_SHA", "CI_COMMIT_REF_NAME", "CI_COMMIT_SHA",
        "CI_MERGE_REQUEST_EVENT_TYPE", "CI_MERGE_REQUEST_DIFF_BASE_SHA",
        "CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "NODE_ENV"}) {
    options.environment.emplace_back(name, std::nullopt);
  }
  return options;
}

}  // namespace

Value Outcome::json() const {
  try {
    return parse_json(out);
  } catch (const InputError& error) {
    ADD_FAILURE() << error.what() << "\nexit " << status << "\n" << out << err;
    return {};
  }
}

std::vector<std::string> Outcome::rules() const {
  const Value report = json();
  std::vector<std::string> ids;
  for (const Value& finding : report["findings"].items()) {
    ids.emplace_back(finding["rule"].as_string());
  }
  return ids;
}

bool Outcome::says(std::string_view text) const {
  return out.find(text) != std::string::npos || err.find(text) != std::string::npos;
}

Sandbox::Sandbox() : root_(join_path(::testing::TempDir(), "semproof-test-XXXXXX")) {
  EXPECT_NE(mkdtemp(root_.data()), nullptr) << root_;
  root_ = real_path(root_);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string Sandbox::path(std::string_view relative) const { return join_path(root_, relative); }

std::string Sandbox::write(std::string_view relative, std::string_view text) const {
  write_file_atomically(path(relative), text);
  return path(relative);
}

std::string Sandbox::read(std::string_view relative) const { return slurp(path(relative)); }

bool Sandbox::exists(std::string_view relative) const {
  return std::filesystem::exists(path(relative));
}

void Sandbox::remove(std::string_view relative) const {
  EXPECT_GT(std::filesystem::remove_all(path(relative)), 0U) << relative;
}

void Sandbox::copy_from(const std::string& folder) const {
  using Options = std::filesystem::copy_options;
  std::filesystem::copy(folder, root_, Options::recursive | Options::overwrite_existing);
}

Outcome Sandbox::run(const std::vector<std::string>& command, std::string_view input,
                     const std::vector<std::string>& env) const {
  ProcessOptions options = shielded(root_);
  options.input = input;
  for (const std::string& pair : env) {
    const std::string name = pair.substr(0, pair.find('='));
    std::erase_if(options.environment, [&name](const auto& entry) { return entry.first == name; });
    options.environment.emplace_back(name, pair.substr(name.size() + 1));
  }
  ProcessResult result = run_process(command, options);
  EXPECT_FALSE(result.timed_out) << to_command_line(command);
  return {result.exit_code, std::move(result.output), std::move(result.errors)};
}

Outcome Sandbox::run_semproof(std::vector<std::string> arguments, std::string_view input) const {
  arguments.insert(arguments.begin(), build_path("bin/semproof"));
  return run(arguments, input);
}

std::string Sandbox::git(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "git");
  Outcome outcome = run(arguments);
  EXPECT_EQ(outcome.status, 0) << to_command_line(arguments) << "\n" << outcome.err;
  if (outcome.out.ends_with('\n')) {
    outcome.out.pop_back();
  }
  return outcome.out;
}

std::string Sandbox::commit(const std::string& message) const {
  if (!exists(".git")) {
    git({"init", "--quiet", "--initial-branch=main"});
  }
  git({"add", "--all"});
  git({"commit", "--quiet", "--allow-empty", "--message", message});
  return git({"rev-parse", "HEAD"});
}

std::string slurp(const std::string& path) { return read_file(path); }

Value json(std::string_view text) { return parse_json(text); }

std::vector<Value> json_lines(const std::string& path) {
  std::vector<Value> values;
  for (Document& line :
       load_documents(path, {.syntax = Syntax::kJsonLines, .keep_source = false})) {
    values.push_back(std::move(line.root));
  }
  return values;
}

std::vector<Value> field_cases(std::string_view kind, std::size_t count) {
  std::vector<Value> cases = json_lines(corpus_path("field-cases.jsonl"));
  std::erase_if(cases, [&](const Value& each) { return each["kind"].as_string() != kind; });
  EXPECT_EQ(cases.size(), count);
  return cases;
}

Value Outcome::finding(std::string_view rule) const {
  const Value report = json();
  for (const Value& each : report["findings"].items()) {
    if (each["rule"].as_string() == rule) {
      return each;
    }
  }
  ADD_FAILURE() << "no finding of " << rule << " in " << out;
  return {};
}

Outcome Sandbox::report(std::vector<std::string> arguments) const {
  arguments.emplace_back("--format=json");
  return run_semproof(std::move(arguments));
}

void Sandbox::fork() const {
  commit("Base");
  git({"checkout", "--quiet", "-b", "change"});
}

void Sandbox::open_example(const std::string& name) const {
  copy_from(source_path("tests/examples/" + name + "/base"));
  fork();
  copy_from(source_path("tests/examples/" + name + "/head"));
}

::testing::AssertionResult ends(const Outcome& outcome, int status,
                                std::initializer_list<std::string_view> texts) {
  for (const std::string_view text : texts) {
    if (!outcome.says(text)) {
      return ::testing::AssertionFailure() << "no `" << text << "` in " << outcome;
    }
  }
  return ::testing::AssertionResult(outcome.status == status) << outcome;
}

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "exit " << outcome.status << "\n" << outcome.out << outcome.err;
}

}  // namespace semproof::testing
