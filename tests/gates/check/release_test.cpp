#include "tests/gates/check/fixture.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

constexpr std::string_view kBase = R"({"enum": ["draft", "paid"]})";

/// The package of `Check`, released as api@1.2.0.
class Released : public Check {
 protected:
  Released() { publish("api@1.2.0"); }

  void publish(const std::string& tag) const {
    box.commit("Release");
    box.git({"tag", "--annotate", "--message", tag, tag});
  }
  void set_version(const std::string& version) const {
    box.write("package.json", R"({"name": "api", "version": ")" + version + "\"}");
  }
  /// Commits the work tree to main, and starts a branch from there.
  void merge() const {
    box.commit();
    box.git({"checkout", "--quiet", "-B", "main"});
    box.git({"checkout", "--quiet", "-B", "change"});
  }
  Outcome release(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), "release");
    return box.run_semproof(options);
  }
  void waive_break(const char* command, const std::string& reason = "Nobody sends it.") const {
    const Value finding = box.report({command}).finding("value-refused");
    configure("waivers: [{fingerprint: " + to_json(finding["fingerprint"]) + ", reason: " + reason +
              "}]");
  }
};

TEST_F(Released, ThePendingChangesetsMustAddUpToWhatChanged) {
  EXPECT_TRUE(ends(release(), 0, {"0 contracts changed since api@1.2.0"}));
  change(kNarrow);
  box.commit();
  EXPECT_TRUE(ends(release(), 1, {"changeset-missing", "no pending changeset"}));
  declare("patch");
  EXPECT_TRUE(ends(release(), 1, {"level-understated", "after api@1.2.0"}));
  box.write(".changeset/b.md", "---\napi: major\n---\nDrop drafts.\n");
  EXPECT_TRUE(ends(release(), 0, {"api 2.0.0: the document no longer accepts \"draft\""}));
  const Value report = box.report({"release"}).json();
  EXPECT_EQ(report["breaks"].items().size(), 1U);
  EXPECT_EQ(report["packages"].items()[0]["since"].as_string(), "api@1.2.0");
}

TEST_F(Released, AVersionBranchAnswersForAllThatItShips) {
  change(kNarrow);
  declare("patch");
  merge();
  box.remove(".changeset/a.md");
  set_version("1.2.1");
  EXPECT_TRUE(ends(check(), 1, {"level-understated", "package.json:1", "it must be 2.0.0"}));
  EXPECT_TRUE(ends(release(), 1, {"level-understated"}));
  configure("release: {tags: 'none-{version}'}");
  EXPECT_TRUE(ends(check({"--skip-changeset"}), 1, {"level-understated"}));
  box.remove("semproof.yaml");
  publish("api@1.2.1");
  EXPECT_TRUE(ends(release(), 0));
  EXPECT_TRUE(ends(release({"--at", "api@1.2.1"}), 1, {"level-understated"}));
  EXPECT_TRUE(ends(release({"--since", "api@1.2.0"}), 1, {"level-understated"}));
  EXPECT_TRUE(ends(release({"--since", "api@1.1.9"}), 2, {"api@1.1.9"}));
  set_version("2.0.0");
  EXPECT_TRUE(ends(release({"--since", "api@1.2.0"}), 0));
}

TEST_F(Released, ARunOnTheReleasedCommitPointsToAt) {
  change(kNarrow);
  set_version("1.2.1");
  publish("api@1.2.1");
  EXPECT_TRUE(ends(release(), 0, {"already released as api@1.2.1", "--at HEAD"}));
  EXPECT_TRUE(ends(release({"--at", "HEAD"}), 1, {"api needs a major"}));
}

TEST_F(Released, AChangesetThatComesWithTheNewVersionIsTooLate) {
  change(kNarrow);
  merge();
  set_version("1.2.1");
  declare("major");
  EXPECT_TRUE(ends(check(), 1, {"the version says patch", "it must be 2.0.0"}));
}

TEST_F(Released, AnOldTagDoesNotStandForVersionsThatNobodyTagged) {
  set_version("2.0.0");
  box.write("CHANGELOG.md", "## 2.0.0\n## 1.2.0\n");
  change(kNarrow);
  declare("patch");
  EXPECT_TRUE(ends(release(), 0, {"api 2.0.0 counts as not yet released"}));
  set_version("2.1.0");
  EXPECT_TRUE(ends(release(), 3, {"release-tag-missing"}));
}

TEST_F(Released, APlaceholderIsNoVersionBelowOne) {
  box.remove(".changeset/config.json");
  set_version("0.0.0-development");
  merge();
  change(kNarrow);
  EXPECT_TRUE(ends(check({"--declared", "minor"}), 1, {"api needs a major"}));
  EXPECT_TRUE(ends(check({"--declared", "major"}), 0));
}

TEST_F(Released, TagsOfAnUnknownFormDoNotMeanThatNothingWasReleased) {
  box.git({"tag", "--delete", "api@1.2.0"});
  change(kNarrow);
  declare("patch");
  for (const char* tag : {"1.2.0", "release-1.2.0", "web2/v1.2.0"}) {
    box.git({"tag", tag});
    EXPECT_TRUE(ends(release(), 3, {"release.tags"})) << tag;
    box.git({"tag", "--delete", tag});
  }
  box.git({"tag", "before-node-22"});
  EXPECT_TRUE(ends(release(), 0, {"never released"}));
}

TEST_F(Released, AVersionThatWentOutUntaggedDoesNotCoverALaterBreak) {
  set_version("2.0.0");
  merge();
  change(kNarrow);
  set_version("2.0.1");
  EXPECT_TRUE(ends(check(), 1, {"level-understated"}));
}

TEST_F(Released, APrereleaseIsHeldToTheLastRealRelease) {
  box.write(".changeset/pre.json", R"({"mode": "pre", "tag": "rc", "changesets": []})");
  set_version("1.3.0-rc.0");
  publish("api@1.3.0-rc.0");
  merge();
  change(kNarrow);
  declare("patch");
  EXPECT_TRUE(ends(check(), 1, {"level-understated"}));
  EXPECT_TRUE(ends(release(), 1, {"after api@1.2.0"}));
  box.git({"stash", "--quiet", "--include-untracked"});
  set_version("2.0.0-rc.1");
  merge();
  box.git({"stash", "pop", "--quiet"});
  EXPECT_TRUE(ends(check(), 0, {"2.0.0-rc.2"}));
  EXPECT_TRUE(ends(release(), 0));
}

TEST_F(Released, ARoleThatWasGivenSinceTheReleaseCounts) {
  configure("contracts: [{path: order.schema.json, role: output}]");
  merge();
  change(kNarrow);
  declare("minor");
  EXPECT_TRUE(ends(release(), 0));
  EXPECT_TRUE(ends(release({"--since", "api@1.2.0"}), 0));
}

TEST_F(Released, TagsMayBePlainOrFollowAPattern) {
  change(kNarrow);
  declare("patch");
  box.git({"tag", "v1.2.0"});
  box.git({"tag", "--delete", "api@1.2.0"});
  EXPECT_TRUE(ends(release(), 1, {"after v1.2.0"}));
  box.git({"tag", "releases/api/1.2.0"});
  configure("release: {tags: 'releases/{name}/{version}'}");
  EXPECT_TRUE(ends(release(), 1, {"after releases/api/1.2.0"}));
  configure("release: {tags: 'v*'}");
  EXPECT_TRUE(ends(release(), 2, {"semproof.yaml:2", "{version}"}));
}

TEST_F(Released, MissingTagsAreNotMeasuredAndNoReleaseHasNothingToBreak) {
  change(kNarrow);
  declare("patch");
  box.commit();
  const Sandbox clone;
  clone.git({"clone", "--quiet", "--depth=1", "file://" + box.root(), "."});
  EXPECT_TRUE(
      ends(clone.run_semproof({"release"}), 3, {"release-tag-missing", "git fetch --tags"}));
  clone.write("package.json", R"({"name": "api", "version": "1.2.1"})");
  EXPECT_TRUE(ends(clone.run_semproof({"check"}), 3, {"release-tag-missing"}));

  box.git({"tag", "--delete", "api@1.2.0"});
  EXPECT_TRUE(ends(release(), 0, {"never released"}));
  box.write("CHANGELOG.md", "# api\n\n## 1.2.0\n\n## 1.1.0\n");
  EXPECT_TRUE(ends(release(), 3, {"release-tag-missing", "--since"}));
}

TEST_F(Released, AVersionMayGoDownOnlyFromOneThatWasNeverTagged) {
  set_version("1.3.0");
  merge();
  set_version("1.2.0");
  EXPECT_TRUE(ends(check(), 0));
  set_version("1.1.0");
  EXPECT_TRUE(ends(check(), 1, {"package.json:1", "version-lowered"}));
  EXPECT_TRUE(ends(release(), 1, {"version-lowered", "set it back to 1.2.0"}));
}

TEST_F(Released, TakingBackAnUnreleasedAdditionBreaksNobody) {
  change(kWide);
  merge();
  change(kBase);
  EXPECT_TRUE(ends(check(), 0, {"takes back what came after api@1.2.0"}));
  EXPECT_EQ(box.report({"check"}).json()["change"]["breaking"], Value::boolean(false));
  change(kNarrow);
  EXPECT_TRUE(ends(check(), 1, {"needs a major"}));
}

TEST_F(Released, APendingBreakDoesNotMakeATakeBackOne) {
  change(R"({"enum": ["paid", "sent"]})");
  declare("major");
  merge();
  change(kNarrow);
  EXPECT_TRUE(ends(check(), 0, {"takes back"}));
  change(R"({"enum": ["sent"]})");
  EXPECT_TRUE(ends(check(), 1, {"needs a major"}));
}

TEST_F(Released, AnOldTagDoesNotMakeLaterVersionsUnreleased) {
  change(kWide);
  set_version("1.3.0");
  merge();
  change(kBase);
  EXPECT_TRUE(ends(check(), 1, {"needs a major"}));
}

TEST_F(Released, AWaiverLastsUntilItsChangeIsReleased) {
  merge();
  change(kNarrow);
  declare("patch");
  waive_break("check");
  EXPECT_TRUE(
      ends(check(), 0, {"waiver-added", "semproof.yaml:2", "Nobody sends it.", "1 new waiver"}));
  merge();
  box.write("README.md", "Another branch.");
  EXPECT_EQ(box.report({"check"}).rules(), std::vector<std::string>());
  EXPECT_TRUE(ends(release(), 0, {"(waived)"}));

  change(kBase);
  set_version("1.3.0");
  box.remove(".changeset/a.md");
  publish("api@1.3.0");
  merge();
  EXPECT_TRUE(ends(check(), 0, {"waiver-stale", "went out with api@1.3.0"}));
  EXPECT_TRUE(ends(release(), 0, {"waiver-stale"}));
  change(kNarrow);
  declare("patch");
  EXPECT_TRUE(ends(check(), 1, {"level-understated", "ended when api@1.3.0 was released"}));
  waive_break("check", "Nor does anybody now.");
  EXPECT_TRUE(ends(check(), 0, {"waiver-added"}));
}

TEST_F(Released, AWaiverThatWouldFitAnyChangeExcusesOnlyItsOwn) {
  const auto waive = [&](const char* rule) {
    configure("waivers: [{reason: Checked., fingerprint: " +
              to_json(box.report({"check"}).finding(rule)["fingerprint"]) + "}]");
  };
  box.write("order.proto", "1");
  set_version("1.2.1");
  publish("api@1.2.1");
  merge();
  box.write("order.proto", "2");
  waive("contract-unmeasured");
  EXPECT_TRUE(ends(check(), 0));
  merge();
  EXPECT_TRUE(ends(release(), 0));
  set_version("1.2.2");
  EXPECT_TRUE(ends(check(), 0));
  publish("api@1.2.2");
  merge();
  box.write("order.proto", "3");
  EXPECT_TRUE(ends(check(), 3, {"ended when its branch was merged"}));
  EXPECT_TRUE(ends(release(), 3, {"ended when api@1.2.2 was released"}));

  merge();
  change(kNarrow);
  waive("changeset-missing");
  EXPECT_TRUE(ends(check(), 0));
  merge();
  change(R"({"enum": ["sent"]})");
  EXPECT_TRUE(ends(check(), 1, {"changeset-missing", "ended when its branch was merged"}));
}

TEST_F(Released, ABranchMayWaiveWhatIsOnTheBaseAndNotYetReleased) {
  change(kNarrow);
  declare("patch");
  merge();
  waive_break("release");
  EXPECT_TRUE(ends(check(), 0, {"waiver-added"}));
  configure("waivers: [{fingerprint: '0123456789ab', reason: A typo.}]");
  EXPECT_TRUE(ends(check(), 1, {"waiver-stale"}));
  configure(
      "waivers: [{fingerprint: '0123456789ab', reason: For the recordings., command: behaviour}]");
  EXPECT_TRUE(ends(check(), 0));
}

TEST_F(Released, AnAuditPutsTheUnderstatedCommitsFirstAndLeavesTheWorkTreeAlone) {
  change(kNarrow);
  declare("patch");
  const std::string understated = box.commit("Drop drafts");
  change(R"({"enum": ["paid", "sent"]})");
  box.write(".changeset/b.md", "---\napi: minor\n---\nSend.\n");
  box.commit("Send orders");
  box.write("package.json", "{");
  const std::string broken = box.commit("Break the manifest");
  change("not even JSON");

  const Outcome outcome = box.report({"audit", "api@1.2.0..HEAD"});
  EXPECT_EQ(outcome.status, 1) << outcome;
  const Value report = outcome.json();
  ASSERT_EQ(report["subjects"].items().size(), 3U);
  const Value& first = report["subjects"].items()[0];
  EXPECT_EQ(first["name"].as_string(), understated);
  EXPECT_EQ(first["declared"].as_string(), "patch");
  EXPECT_EQ(first["measured"].as_string(), "major");
  EXPECT_EQ(report["subjects"].items()[1]["name"].as_string(), broken);
  EXPECT_EQ(report["subjects"].items()[2]["verdict"].as_string(), "pass");
  EXPECT_EQ(box.read("order.schema.json"), "not even JSON");

  configure("rules: {value-refused: {level: patch}}");
  EXPECT_TRUE(
      ends(box.run_semproof({"audit", "HEAD~1"}), 0, {"0 understated", "2 passed", "no parent"}));
  EXPECT_TRUE(ends(box.run_semproof({"audit", "v9..HEAD"}), 2, {"v9"}));
  EXPECT_TRUE(ends(box.run_semproof({"audit", "HEAD~50..HEAD"}), 2, {"HEAD~50", "is shorter"}));
  EXPECT_TRUE(ends(box.run_semproof({"audit", "main...HEAD"}), 2, {"FROM..TO"}));
  EXPECT_TRUE(ends(box.run_semproof({"audit", "HEAD..HEAD~1"}), 3, {"no commit"}));
}

}  // namespace
}  // namespace semproof::testing
