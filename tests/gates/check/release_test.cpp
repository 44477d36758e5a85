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

TEST_F(Check, ALoweredRuleIsShownAndCannotHideItself) {
  configure("rules: {value-accepted: {level: patch}}");
  box.fork();
  change(kNarrow);
  declare("patch");
  configure(
      "rules:\n  value-accepted: {level: minor}\n  value-refused: {level: patch}\n"
      "  rule-lowered: {severity: note}");
  const Value lowered = box.report({"check"}).finding("rule-lowered");
  EXPECT_EQ(lowered["severity"].as_string(), "warning");
  EXPECT_TRUE(
      ends(check(), 0,
           {"semproof.yaml:4", "lowers `value-refused` to the level patch", "2 lowered rules"}));
}

TEST_F(Check, AServiceDeclaresNothingAndMayNotBreak) {
  box.remove(".changeset/config.json");
  box.write("package.json", R"({"name": "api", "version": "0.1.0", "private": true})");
  box.commit();
  EXPECT_TRUE(ends(box.run_semproof({"init"}), 0));
  EXPECT_NE(box.read("semproof.yaml").find("preset: service"), std::string::npos);
  box.fork();
  change(kWide);
  EXPECT_TRUE(ends(check(), 0));
  change(kNarrow);
  box.write("package.json", R"({"name": "api", "version": "9.0.0", "private": true})");
  EXPECT_TRUE(ends(check({"--skip-changeset"}), 1, {"error", "value-refused", "waivers"}));
  const Value print = box.report({"check"}).finding("value-refused")["fingerprint"];
  configure("preset: service\nwaivers: [{reason: Unused., fingerprint: " + to_json(print) + "}]");
  EXPECT_TRUE(ends(check(), 0));
}

TEST_F(Check, ABranchThatDropsTheServicePresetIsStillHeldToIt) {
  box.write("package.json", R"({"name": "api", "version": "1.2.0", "private": true})");
  configure("preset: service");
  box.fork();
  box.remove("semproof.yaml");
  EXPECT_TRUE(ends(check(), 0, {"config-changed"}));
  change(kNarrow);
  EXPECT_TRUE(ends(check(), 1, {"value-refused", "the base has `preset: service`"}));
}

TEST_F(Check, AnEmptyChangesetStandsForNoReleaseAndCoversNoChange) {
  configure("changesets: {required: packages}");
  box.write(".changeset/config.json", R"({"changedFilePatterns": ["src/**", "!src/*.test.js"]})");
  box.fork();
  box.write("src/a.test.js", "1");
  EXPECT_TRUE(ends(check(), 0));
  box.write("src/a.js", "1");
  EXPECT_TRUE(ends(check(), 1, {"changeset-missing"}));
  box.write(".changeset/a.md", "---\n---\n");
  EXPECT_TRUE(ends(check(), 0));
  change(kWide);
  EXPECT_TRUE(ends(check(), 1, {"changeset-missing"}));
}

TEST_F(Check, ANestedOrSameNamedPrivateManifestExcusesNothing) {
  box.write("hooks/package.json", R"({"name": "api-hooks", "private": true})");
  box.write("hooks/a.schema.json", kWide);
  box.write("twin/package.json", R"({"name": "api", "private": true})");
  box.write("twin/a.schema.json", kWide);
  box.fork();
  for (const char* file : {"hooks/a.schema.json", "twin/a.schema.json"}) {
    box.write(file, kNarrow);
    EXPECT_TRUE(ends(check(), 1, {"api needs a major"})) << file;
    box.git({"checkout", "--quiet", file});
  }
}

TEST_F(Check, APrivateProjectThatIsNotPublishedStaysItsOwn) {
  box.write("package.json", R"({"name": "api", "version": "1.2.0", "files": ["*.json"]})");
  box.write("site/package.json", R"({"name": "site", "private": true})");
  box.write("site/a.schema.json", kWide);
  box.fork();
  box.write("site/a.schema.json", kNarrow);
  EXPECT_TRUE(ends(check(), 0, {"site needs a major release, but it is private"}));
}

TEST_F(Check, TheWrittenChangesetHasNoControlBytes) {
  change(R"({"properties": {"a\u001b[31m": {}}})");
  box.fork();
  change("{}");
  const Value report = box.report({"changeset", "write", "--summary", "One\x07.\nTwo."}).json();
  const std::string text = box.read(report["file"].as_string());
  EXPECT_EQ(text.find_first_of("\x1b\x07"), std::string::npos) << text;
  EXPECT_NE(text.find(".\nTwo."), std::string::npos) << text;
}

TEST_F(Check, RulesAndWaiversCountInDiff) {
  box.write("schemas/a.schema.json", kWide);
  box.fork();
  box.write("schemas/a.schema.json", kBase);
  const std::vector<std::string> diff{"diff", "main:schemas", "schemas"};
  EXPECT_TRUE(ends(box.run_semproof(diff), 1));
  configure("rules: {value-refused: {level: minor}}");
  EXPECT_TRUE(ends(box.run_semproof(diff), 0, {"level minor"}));
  configure("rules: {value-refuse: {level: minor}}");
  EXPECT_TRUE(ends(box.run_semproof(diff), 2, {"did you mean `value-refused`"}));
  for (const auto& command : {diff, std::vector<std::string>{"check"}}) {
    configure("");
    const std::string waiver = "waivers: [{reason: Unused., fingerprint: " +
                               to_json(box.report(command).finding("value-refused")["fingerprint"]);
    configure(waiver + "}]");
    EXPECT_TRUE(ends(box.run_semproof(diff), 0, {"Unused."}));
    configure(waiver + ", expires: 2001-01-01}]");
    EXPECT_TRUE(ends(box.run_semproof(diff), 1, {"waiver-expired"}));
  }
}

/// Two packages in js/, each with a schema and a release of its own.
class Monorepo : public ::testing::Test {
 protected:
  Monorepo() {
    box.write("js/package.json",
              R"j({"name": "root", "private": true, "workspaces": ["p/!(scratch)"]})j");
    box.write("js/.changeset/config.json", "{}");
    add("a");
    add("b");
    box.commit();
    box.git({"tag", "a@1.0.0"});
    box.write("js/p/b/order.schema.json", kNarrow);
    box.commit();
    box.git({"tag", "b@1.0.0"});
  }

  void add(const std::string& name) const {
    box.write("js/p/" + name + "/package.json", R"({"version": "1.0.0", "name": ")" + name + "\"}");
    box.write("js/p/" + name + "/order.schema.json", kBase);
  }

  Sandbox box;
};

TEST_F(Monorepo, EachPackageStartsFromItsOwnTag) {
  add("c");
  box.commit();
  EXPECT_TRUE(ends(box.run_semproof({"release"}), 0,
                   {"each package's last release", "nothing to break: c"}));
  box.write("js/p/a/order.schema.json", kNarrow);
  box.write("js/.changeset/x.md", "---\nb: major\na: minor\n---\nText.\n");
  const Outcome outcome = box.run_semproof({"release"});
  EXPECT_TRUE(ends(outcome, 1, {"a needs a major release after a@1.0.0"}));
  EXPECT_FALSE(outcome.says("b needs"));
  box.write("js/.changeset/config.json", R"({"fixed": [["a", "b"]]})");
  EXPECT_TRUE(ends(box.run_semproof({"release"}), 0));
}

TEST_F(Monorepo, AVersionWhoseTagWasLostStillCountsAsReleased) {
  box.write("js/p/a/package.json", R"({"name": "a", "version": "2.0.0"})");
  box.write("js/p/a/CHANGELOG.md", "# a\n\n## 2.0.0\n\n## 1.0.0\n");
  box.write("js/p/b/package.json", R"({"name": "b", "version": "1.0.1"})");
  const std::string versioned = box.commit();
  box.write("js/p/a/order.schema.json", kNarrow);
  box.write("js/.changeset/x.md", "---\na: patch\n---\nText.\n");
  box.commit();
  EXPECT_TRUE(ends(box.run_semproof({"release"}), 0, {"a@1.0.0"}));
  box.git({"tag", "b@1.0.1", versioned});
  EXPECT_TRUE(ends(box.run_semproof({"release"}), 1, {"after 2.0.0 at " + versioned.substr(0, 7)}));
  EXPECT_TRUE(ends(box.run_semproof({"release", "--at", "HEAD"}), 1, {"after 2.0.0 at "}));
  EXPECT_TRUE(ends(box.run_semproof({"release", "--at", versioned}), 0, {"a@1.0.0"}));
}

TEST_F(Monorepo, OnePackageMayHavePlainTagsBesideItsSiblingsNamedOnes) {
  box.git({"tag", "v1.0.0", "a@1.0.0"});
  box.git({"tag", "--delete", "a@1.0.0"});
  add("c");
  box.fork();
  box.write("js/p/a/order.schema.json", kNarrow);
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 1, {"a needs a major"}));
  EXPECT_TRUE(ends(box.run_semproof({"release"}), 1, {"after v1.0.0", "nothing to break: c"}));
}

TEST_F(Monorepo, AMemberThatIsCalledLikeTheRepositoryDoesNotOwnTheRootsFiles) {
  const std::string name = box.root().substr(box.root().rfind('/') + 1);
  add(name);
  box.fork();
  box.write("build.sh", "make");
  const Value report = box.report({"check"}).json();
  ASSERT_EQ(report["coverage"].items().size(), 1U);
  EXPECT_NE(report["coverage"].items()[0]["package"].as_string(), name);
}

TEST_F(Monorepo, TheVersionThatChangesetsGivesAnUntaggedPrivatePackageDeclaresNothing) {
  add("c");
  box.write("js/p/c/package.json", R"({"name": "c", "version": "1.0.0", "private": true})");
  box.fork();
  box.write("js/p/c/package.json", R"({"name": "c", "version": "1.0.1", "private": true})");
  box.write("js/p/c/order.schema.json", kNarrow);
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 0, {"release-exempt"}));
}

TEST_F(Monorepo, APackageThatIsIgnoredSinceItsReleaseHoldsUpNoOther) {
  box.write("js/p/a/order.schema.json", kNarrow);
  EXPECT_TRUE(ends(box.run_semproof({"release"}), 1, {"a needs a major"}));
  box.write("js/.changeset/config.json", R"({"ignore": ["a"]})");
  EXPECT_TRUE(ends(box.run_semproof({"release"}), 0));
  box.write("js/p/a/package.json", R"({"name": "a", "version": "1.0.1"})");
  EXPECT_TRUE(ends(box.run_semproof({"release"}), 1, {"a needs a major"}));
}

/// `c` is released with a schema that is made of its sibling `a`'s, and of a fragment there.
class Dependant : public Monorepo {
 protected:
  void release_c(const std::string& dependencies) const {
    box.write("js/p/c/package.json", R"({"name": "c", "version": "1.0.0", )" + dependencies + "}");
    box.write("js/p/c/cart.schema.json", R"({"properties": {
      "order": {"$ref": "../a/order.schema.json"}, "tier": {"$ref": "../a/test/tier.json"}}})");
    box.write("js/p/a/test/tier.json", kBase);
    release_a("1.0.1");
    box.git({"tag", "c@1.0.0"});
  }
  void release_a(const std::string& version) const {
    box.write("js/p/a/package.json", R"({"name": "a", "version": ")" + version + "\"}");
    box.commit();
    box.git({"tag", "a@" + version});
  }
  [[nodiscard]] Outcome release() const { return box.run_semproof({"release"}); }
};

TEST_F(Dependant, WhatASiblingHasReleasedWithinItsMajorIsNotOwedAgain) {
  release_c(R"("dependencies": {"a": "workspace:^"})");
  box.write("js/p/a/order.schema.json", kWide);
  release_a("1.1.0");
  EXPECT_TRUE(ends(release(), 0, {"0 contracts changed", "in c only through a sibling"}));
  box.write("js/p/a/order.schema.json", kNarrow);
  release_a("1.2.0");
  EXPECT_TRUE(ends(release(), 0));
}

TEST_F(Dependant, ASiblingsMajorBreaksThoseWhoMustFollowIt) {
  release_c(R"("dependencies": {"a": "^1.0.0"})");
  box.write("js/p/a/order.schema.json", kNarrow);
  box.write("js/.changeset/x.md", "---\na: major\n---\nText.\n");
  EXPECT_TRUE(ends(release(), 1, {"c needs a major"}));
}

TEST_F(Dependant, ARangeOverBothMajorsLeavesTheChoiceToUsers) {
  release_c(R"("peerDependencies": {"a": ">=1"})");
  box.write("js/p/a/order.schema.json", kNarrow);
  release_a("2.0.0");
  EXPECT_TRUE(ends(release(), 0));
}

TEST_F(Dependant, ABreakThatOnlyItShowsStillCounts) {
  release_c(R"("dependencies": {"a": "^1.0.0"})");
  box.write("js/p/a/test/tier.json", kNarrow);
  EXPECT_TRUE(ends(release(), 1, {"c needs a major"}));
}

TEST_F(Dependant, WhatItBundlesIsItsOwn) {
  release_c(R"("devDependencies": {"a": "^1.0.0"})");
  box.write("js/p/a/order.schema.json", kWide);
  release_a("1.1.0");
  EXPECT_TRUE(ends(release(), 1, {"c needs a minor"}));
}

TEST_F(Monorepo, APackageWhoseVersionWasRaisedByHandCountsAsReleased) {
  add("c");
  box.commit();
  box.write("js/p/c/package.json", R"({"name": "c", "version": "1.1.0"})");
  box.fork();
  box.write("js/p/c/order.schema.json", kNarrow);
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 1, {"c needs a major"}));
}

TEST_F(Monorepo, APrivateRootIsNotInTheReleaseNotes) {
  box.write("js/package.json", R"({"name": "root", "private": true, "workspaces": ["p/*"],
                                   "engines": {"node": ">=22"}})");
  const Outcome outcome = box.report({"release"});
  EXPECT_TRUE(ends(outcome, 0, {"engine-narrowed"}));
  EXPECT_TRUE(outcome.json()["breaks"].items().empty());
}

TEST_F(Monorepo, AVersionBranchCannotQuietlyDropAnotherPackagesChangeset) {
  box.write("js/.changeset/x.md", "---\na: major\nb: patch\n---\nText.\n");
  box.fork();
  box.remove("js/.changeset/x.md");
  box.write("js/p/b/package.json", R"({"name": "b", "version": "1.0.1"})");
  const Outcome outcome = box.run_semproof({"check"});
  EXPECT_TRUE(outcome.says("the pending major release of a is withdrawn")) << outcome;
  EXPECT_FALSE(outcome.says("of b is withdrawn"));
}

TEST_F(Monorepo, APrivatePackageIsNotHeldToTheTagsOfItsPublicDays) {
  box.write("js/p/a/package.json", R"({"name": "a", "version": "1.0.4", "private": true})");
  box.write("js/p/a/order.schema.json", kNarrow);
  EXPECT_TRUE(ends(box.run_semproof({"release"}), 0));
  box.write("js/p/a/package.json", R"({"name": "a", "version": "1.0.1", "private": true})");
  EXPECT_TRUE(ends(box.run_semproof({"release"}), 1, {"level-understated"}));
}

TEST_F(Monorepo, APeerRangeThatTheToolRewroteIsNoBreak) {
  const auto set_b = [&](const std::string& version, const std::string& range) {
    box.write("js/p/b/package.json", R"({"name": "b", "version": ")" + version +
                                         R"(", "peerDependencies": {"a": ")" + range + "\"}}");
  };
  set_b("2.0.0", "^1.0.0");
  box.fork();
  box.git({"tag", "b@2.0.0"});
  box.write("js/p/a/package.json", R"({"name": "a", "version": "1.0.1"})");
  set_b("2.0.1", "^1.0.1");
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 0));
  EXPECT_TRUE(ends(box.run_semproof({"release"}), 0));
  set_b("2.0.1", "~1.0.1");
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 1, {"peer-narrowed", "b needs a major"}));
}

TEST_F(Monorepo, APackageThatWasNeverReleasedHasNothingToBreak) {
  add("c");
  box.fork();
  box.write("js/p/c/order.schema.json", kNarrow);
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 0, {"but it is unreleased"}));
  box.write("js/p/c/order.schema.json", kBase);
  box.write("js/p/c/CHANGELOG.md", "# c\r## 1.0.0\r");
  const std::string base = box.commit();
  box.write("js/p/c/order.schema.json", kNarrow);
  box.remove("js/p/c/CHANGELOG.md");
  EXPECT_TRUE(ends(box.run_semproof({"check", "--base", base}), 1, {"c needs a major"}));
}

TEST_F(Monorepo, ARemovalOrRenamingCanBeDeclared) {
  box.fork();
  box.git({"rm", "-r", "--quiet", "js/p/b"});
  const auto retire = [&](const std::string& successor) {
    box.write("semproof.yaml",
              "version: 1\nrelease: {retired: [{name: b, reason: Merged., successor: " + successor +
                  "}]}");
  };
  for (const char* command : {"check", "release"}) {
    box.write("semproof.yaml", "version: 1");
    EXPECT_TRUE(ends(box.run_semproof({command}), 1, {"package-removed", "retired"})) << command;
    retire("z");
    EXPECT_TRUE(ends(box.run_semproof({command}), 1, {"successor z"})) << command;
    retire("a");
    EXPECT_TRUE(ends(box.run_semproof({command}), 0,
                     {"semproof.yaml:2", "package-retired", "b is retired for a: Merged."}))
        << command;
  }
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
  EXPECT_TRUE(ends(box.run_semproof({"audit", "main...HEAD"}), 2, {"FROM..TO"}));
  EXPECT_TRUE(ends(box.run_semproof({"audit", "HEAD..HEAD~1"}), 3, {"no commit"}));
}

}  // namespace
}  // namespace semproof::testing
