// Releases of several packages from one repository.

#include "tests/gates/check/fixture.h"

namespace semproof::testing {
namespace {

constexpr std::string_view kBase = R"({"enum": ["draft", "paid"]})";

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

}  // namespace
}  // namespace semproof::testing
