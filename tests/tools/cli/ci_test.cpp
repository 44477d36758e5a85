// The action's steps and GitLab's recipe, run as the services run them. GitHub's API is a mock.

#include <gtest/gtest.h>

#include <cstdlib>
#include <map>
#include <mutex>

#include "tests/support/loopback.h"
#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

using Variables = std::vector<std::string>;

/// Answers the paths in `answers`, refuses the others, and keeps what was written.
class MockGitHub {
 public:
  MockGitHub(std::initializer_list<std::pair<const std::string, std::string>> answers)
      : answers_(answers),
        server_([this](const std::string& request) { return answer(request); }) {}

  [[nodiscard]] Variables variables() const {
    return {"GITHUB_API_URL=" + server_.url(), "GITHUB_REPOSITORY=o/r", "TOKEN=secret",
            "no_proxy=127.0.0.1"};
  }
  /// Each as the method and path, and the comment's text.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> writes() const {
    const std::scoped_lock lock(mutex_);
    return writes_;
  }

 private:
  std::string answer(const std::string& request) {
    const std::string call = request.substr(0, request.find(" HTTP/"));
    if (!answers_.contains(call) || !contains(request, "Authorization: Bearer secret\r\n")) {
      return http_response(403, "{}");
    }
    if (!call.starts_with("GET")) {
      const std::scoped_lock lock(mutex_);
      writes_.emplace_back(call,
                           json(request.substr(request.find("\r\n\r\n")))["body"].as_string());
    }
    return http_response(200, answers_.at(call));
  }

  std::map<std::string, std::string> answers_;
  mutable std::mutex mutex_;
  std::vector<std::pair<std::string, std::string>> writes_;
  Loopback server_;
};

class Ci : public ::testing::Test {
 protected:
  Ci() {
    box.write("package.json", R"({"name": "api", "version": "1.0.0"})");
    box.write(".changeset/config.json", "{}");
    box.write("a.schema.json", R"({"enum": [1, 2]})");
    box.write("b.schema.json", R"({"enum": [1, 2]})");
    box.fork();
    start = box.git({"rev-parse", "HEAD"});
  }

  std::string commit_break(const std::string& name, const std::string& level) const {
    box.write(name + ".schema.json", R"({"enum": [1]})");
    box.write(".changeset/" + name + ".md", "---\napi: " + level + "\n---\nA change.\n");
    return box.commit();
  }

  /// A break declared as a patch, merged on trial into a main that has gained a major since.
  /// origin/main is from before that. Returns main's tip.
  std::string merge_on_trial() const {
    commit_break("a", "patch");
    box.git({"update-ref", "refs/remotes/origin/main", start});
    box.git({"checkout", "--quiet", "--detach", "main"});
    const std::string tip = commit_break("b", "major");
    box.git({"merge", "--quiet", "--no-ff", "--no-edit", "change"});
    return tip;
  }

  Outcome shell(const std::string& script, Variables variables) const {
    append(variables,
           Variables{"PATH=" + build_path("bin") + ":" + std::getenv("PATH"),
                     "GITHUB_ACTION_PATH=" + source_path(""), "RUNNER_TEMP=" + runner.root(),
                     "GITHUB_OUTPUT=" + runner.write("output", ""),
                     "GITHUB_STEP_SUMMARY=" + runner.path("summary")});
    return box.run({"bash", "-eo", "pipefail", "-c", script}, {}, variables);
  }

  Outcome step(std::string_view id, Variables variables, const Variables& more = {}) const {
    const Value action = parse_yaml(slurp(source_path("action.yml")));
    const std::span<const Value> steps = action["runs"]["steps"].items();
    const Value* found = first_of(steps, [&](const Value& s) { return s["id"].as_string() == id; });
    append(variables, more);
    return shell(std::string((*found)["run"].as_string()), variables);
  }

  [[nodiscard]] std::string output(const std::string& name) const {
    const std::string text = "\n" + runner.read("output");
    const std::size_t from = text.find("\n" + name + "=") + name.size() + 2;
    return text.substr(from, text.find('\n', from) - from);
  }

  /// The script of docs/ci.md, without the line that installs semproof.
  Outcome gitlab_job(Variables variables) const {
    const std::string page = slurp(source_path("docs/ci.md"));
    const std::size_t from = page.find("contracts:", page.find("## GitLab CI"));
    const Value job = parse_yaml(page.substr(from, page.find("```", from) - from))["contracts"];
    const std::vector<std::string> lines = strings_of(job["script"]);
    variables.emplace_back("CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main");
    return shell(join(std::span(lines).subspan(1), "\n"), variables);
  }

  Sandbox box;
  Sandbox runner;
  std::string start;
};

TEST_F(Ci, TheActionAnnotatesSummarisesAndWritesSarif) {
  commit_break("a", "patch");
  EXPECT_TRUE(
      ends(step("check", {"BASE=main", "BODY=$(touch x)", "GITHUB_EVENT_NAME=pull_request"}), 1,
           {"::error file=.changeset/a.md"}));
  EXPECT_TRUE(contains(runner.read("summary"), "VERDICT: FAIL"));
  EXPECT_EQ(slurp(output("review")), runner.read("summary"));
  EXPECT_EQ(json(slurp(output("sarif")))["version"].as_string(), "2.1.0");
  EXPECT_FALSE(box.exists("x"));
}

TEST_F(Ci, APullRequestDoesNotPassUnderAChangesetThatWasMergedSince) {
  merge_on_trial();
  EXPECT_TRUE(ends(step("check", {"GITHUB_EVENT_NAME=pull_request", "GITHUB_BASE_REF=main",
                                  "GITHUB_REF=refs/pull/7/merge",
                                  "GITHUB_SHA=" + box.git({"rev-parse", "HEAD"})}),
                   1, {"level-understated"}));
}

TEST_F(Ci, ABranchThatEndsInAMergeOfItsOwnIsJudgedAsAWhole) {
  commit_break("a", "patch");
  box.git({"checkout", "--quiet", "main"});
  box.write("notes.md", "");
  const std::string tip = box.commit();
  box.git({"checkout", "--quiet", "change"});
  box.git({"merge", "--quiet", "--no-edit", "main"});
  EXPECT_TRUE(ends(step("check", {"GITHUB_EVENT_NAME=pull_request", "GITHUB_BASE_REF=main",
                                  "GITHUB_REF=refs/pull/7/merge", "GITHUB_SHA=" + tip}),
                   1, {"level-understated"}));
  EXPECT_TRUE(ends(
      gitlab_job({"CI_MERGE_REQUEST_EVENT_TYPE=detached", "CI_MERGE_REQUEST_DIFF_BASE_SHA=" + tip}),
      1, {"level-understated"}));
}

TEST_F(Ci, APullRequestThatIsNotCheckedOutIsNotMeasured) {
  const std::string head = commit_break("a", "patch");
  box.git({"checkout", "--quiet", "main"});
  EXPECT_TRUE(ends(step("check", {"GITHUB_EVENT_NAME=pull_request_target", "GITHUB_BASE_REF=main",
                                  "PULL_REQUEST_HEAD=" + head}),
                   3, {"not checked out"}));
}

TEST_F(Ci, APushIsJudgedFromWhereItStarted) {
  box.git({"checkout", "--quiet", "main"});
  commit_break("a", "patch");
  EXPECT_TRUE(ends(step("check", {"PUSHED_FROM=" + start, "GITHUB_EVENT_NAME=push"}), 1,
                   {"level-understated"}));
}

TEST_F(Ci, AQueuesEntryIsJudgedFromTheOneAheadOfIt) {
  const std::string ahead = merge_on_trial();
  EXPECT_TRUE(
      ends(shell("semproof check", {"GITHUB_REF=refs/heads/gh-readonly-queue/main/pr-7-" + ahead}),
           1, {"level-understated"}));
}

TEST_F(Ci, GitLabsMergedResultsAreJudgedFromTheFirstParent) {
  const std::string tip = merge_on_trial();
  const std::string stale = "CI_MERGE_REQUEST_DIFF_BASE_SHA=" + start;
  for (const std::string& variable : Variables{"CI_MERGE_REQUEST_EVENT_TYPE=merged_result",
                                               "CI_MERGE_REQUEST_EVENT_TYPE=merge_train",
                                               "CI_MERGE_REQUEST_TARGET_BRANCH_SHA=" + tip}) {
    EXPECT_TRUE(ends(gitlab_job({stale, variable}), 1, {"level-understated"})) << variable;
  }
}

TEST_F(Ci, GitLabsLabelsSetTheOptions) {
  box.write("a.schema.json", R"({"enum": [1, 2, 3]})");
  box.commit();
  EXPECT_TRUE(ends(gitlab_job({"CI_MERGE_REQUEST_LABELS=no-skip-changeset"}), 1));
  EXPECT_TRUE(ends(gitlab_job({"CI_MERGE_REQUEST_LABELS=docs,skip-changeset"}), 0));
}

TEST_F(Ci, AQueuesEntryHasTheLabelsOfItsPullRequest) {
  const MockGitHub github(
      {{"GET /repos/o/r/pulls/7", R"({"labels": [{"name": "bug"}, {"name": "skip-changeset"}]})"}});
  const std::string queue = "GITHUB_REF=refs/heads/gh-readonly-queue/main/pr-";
  step("labels", github.variables(), {"GITHUB_EVENT_NAME=merge_group", queue + "7-" + start});
  EXPECT_EQ(runner.read("output"), "skip=true\nmajor=false\n");
  EXPECT_TRUE(ends(
      step("labels", github.variables(), {"GITHUB_EVENT_NAME=merge_group", queue + "8-" + start}),
      0, {"::warning"}));
  EXPECT_EQ(runner.read("output"), "skip=false\nmajor=false\n");
}

TEST_F(Ci, APushHasLabelsOnlyIfEachOfItsCommitsWasMerged) {
  const std::string direct = commit_break("a", "patch");
  const std::string merged = commit_break("b", "patch");
  const MockGitHub github(
      {{"GET /repos/o/r/commits/" + direct + "/pulls",
        R"([{"merged_at": null, "base": {"ref": "main"}, "labels": [{"name": "allow-major"}]}])"},
       {"GET /repos/o/r/commits/" + merged + "/pulls",
        R"([{"merged_at": "2026-01-01", "base": {"ref": "main"},
             "labels": [{"name": "allow-major"}]}])"}});
  const auto labels_from = [&](const std::string& commit) {
    step("labels", github.variables(),
         {"GITHUB_EVENT_NAME=push", "GITHUB_REF_NAME=main", "PUSHED_FROM=" + commit});
    return runner.read("output");
  };
  EXPECT_EQ(labels_from(direct), "skip=false\nmajor=true\n");
  EXPECT_EQ(labels_from(start), "skip=false\nmajor=false\n");
}

TEST_F(Ci, TheCommentIsWrittenOnceAndThenKeptUpToDate) {
  const std::string list = "GET /repos/o/r/issues/7/comments?per_page=100&page=";
  const std::string review = "## Review\n\n\"$(touch x)\" \\ é\n";
  const Variables job{"PULL_REQUEST=7", "KEY=.", "REVIEW=" + runner.write("review.md", review)};
  const MockGitHub fresh({{list + "1", "[]"}, {"POST /repos/o/r/issues/7/comments", "{}"}});
  EXPECT_TRUE(ends(step("comment", fresh.variables(), job), 0));
  ASSERT_EQ(fresh.writes().size(), 1U);
  const std::string text = fresh.writes()[0].second;
  EXPECT_TRUE(text.ends_with("-->\n" + review));

  // A whole page of people who quote the comment comes before it.
  const auto comment = [&](int id, const std::string& type) {
    return R"({"id": )" + std::to_string(id) + R"(, "user": {"type": ")" + type +
           R"("}, "body": )" + to_json(Value::string(text)) + "}";
  };
  const MockGitHub later({{list + "1", "[" + join(Variables(100, comment(1, "User")), ",") + "]"},
                          {list + "2", "[" + comment(42, "Bot") + "]"},
                          {"PATCH /repos/o/r/issues/comments/42", "{}"},
                          {"POST /repos/o/r/issues/7/comments", "{}"}});
  runner.remove("review.md");
  step("comment", later.variables(), job);
  step("comment", later.variables(), {"PULL_REQUEST=7", "KEY=other/project", "REVIEW="});
  ASSERT_EQ(later.writes().size(), 2U);
  EXPECT_EQ(later.writes()[0].first, "PATCH /repos/o/r/issues/comments/42");
  EXPECT_TRUE(contains(later.writes()[0].second, "stopped before it had a verdict"));
  EXPECT_EQ(later.writes()[1].first, "POST /repos/o/r/issues/7/comments");
}

TEST_F(Ci, ACommentThatIsRefusedOnlyWarns) {
  const MockGitHub github({{"GET /repos/o/r/issues/7/comments?per_page=100&page=1", "[]"}});
  EXPECT_TRUE(ends(step("comment", github.variables(), {"PULL_REQUEST=7", "KEY=.", "REVIEW="}), 0,
                   {"::warning", "pull-requests: write"}));
}

TEST_F(Ci, SarifAndAnnotationsNameFilesFromTheRoot) {
  box.write("api/schemas/c.schema.json", R"({"enum": [1, 2]})");
  const std::string old = box.commit();
  box.write("api/schemas/c.schema.json", R"({"enum": [1]})");
  box.write("api/data.json", "2");
  box.commit();
  for (const std::string& command :
       Variables{"diff " + old + ":./schemas schemas", "diff " + old + ":./schemas HEAD:./schemas",
                 "diff " + old + ":./schemas/c.schema.json schemas/c.schema.json",
                 "check --base " + old}) {
    EXPECT_TRUE(ends(shell("cd api; semproof " + command + " --format sarif", {}), 1,
                     {R"("uri": "api/schemas/c.schema.json")"}));
  }
  EXPECT_TRUE(ends(
      shell("cd api; semproof validate -s schemas/c.schema.json data.json --format github", {}), 1,
      {"::error file=api/data.json"}));
}

}  // namespace
}  // namespace semproof::testing
