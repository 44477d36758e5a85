#include <gtest/gtest.h>

#include "gates/packages/pattern.h"
#include "tests/support/sandbox.h"
#include "validator/base/error.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

/// "name version ...", for a workspace where b depends on a, and c has a as a peer. The expected
/// texts are what @changesets/cli 2.31.1 and 3.2.0 give.
std::string status(const std::string& config, const std::string& entries,
                   const std::string& pre = "", const std::string& tool = "^2.31.1") {
  const Sandbox box;
  box.write("package.json", R"({"name": "root", "private": true, "workspaces": ["p/*"],
      "devDependencies": {"@changesets/cli": ")" +
                                tool + "\"}}");
  box.write(
      "p/e/package.json",
      R"({"name": "e", "version": "1.0.0", "private": true, "dependencies": {"d": "~3.1.0"}})");
  box.write("p/a/package.json", R"({"name": "a", "version": "1.2.3"})");
  box.write("p/b/package.json",
            R"({"name": "b", "version": "2.0.0", "dependencies": {"a": "~1.2.3"}})");
  box.write("p/c/package.json",
            R"({"name": "c", "version": "0.4.1", "peerDependencies": {"a": "^1.2.3"}})");
  box.write("p/d/package.json", R"({"name": "d", "version": "3.1.0"})");
  box.write(".changeset/config.json", config);
  box.write(".changeset/x.md", "---\n" + entries + "\n---\nText.\n");
  if (!pre.empty()) {
    box.write(".changeset/pre.json",
              R"({"mode": "pre", "changesets": [], "initialVersions": {}, "tag": ")" + pre + "\"}");
  }
  const Value report = box.report({"changeset", "status"}).json();
  std::string text;
  for (const Value& package : report["packages"].items()) {
    text.append(package["name"].as_string())
        .append(" ")
        .append(package["next"].as_string())
        .append(" ");
  }
  return text;
}

TEST(Status, DependantsFollowWhenTheirRangeIsLeft) {
  EXPECT_EQ(status("{}", "a: patch"), "a 1.2.4 ");
  EXPECT_EQ(status("{}", "a: minor"), "a 1.3.0 b 2.0.1 c 1.0.0 ");
}

TEST(Status, AFixedGroupMovesWholeAndALinkedOneOnlyWhereReleased) {
  EXPECT_EQ(status(R"({"fixed": [["b", "d"]]})", "b: minor"), "b 3.2.0 d 3.2.0 e 1.0.1 ");
  EXPECT_EQ(status(R"({"linked": [["b", "d"]]})", "b: minor"), "b 3.2.0 ");
}

TEST(Status, PreModeTagsTheVersion) {
  EXPECT_EQ(status("{}", "d: major", "next"), "d 4.0.0-next.0 e 1.0.1-next.0 ");
}

TEST(Status, VersionThreeLeavesPeersInRangeAndPrivatePackagesAlone) {
  EXPECT_EQ(status("{}", "a: minor", "", "^3.0.0"), "a 1.3.0 b 2.0.1 ");
  EXPECT_EQ(status("{}", "a: major", "", "^3.0.0"), "a 2.0.0 b 2.0.1 c 0.4.2 ");
  EXPECT_EQ(status("{}", "d: minor", "", "^3.0.0"), "d 3.2.0 ");
  EXPECT_EQ(status(R"({"privatePackages": true})", "d: minor", "", "3.2.0"), "d 3.2.0 e 1.0.1 ");
  EXPECT_EQ(status("{}", "_: {pr: 7}\nd: patch", "", "^3.0.0"), "d 3.1.1 ");
}

TEST(Status, GroupsTakeExtendedGlobs) {
  EXPECT_EQ(status(R"j({"fixed": [["@(a|d)"]]})j", "d: patch"), "a 3.1.1 b 2.0.1 c 0.4.2 d 3.1.1 ");
  EXPECT_EQ(status(R"j({"fixed": [["!(a|c|e)"]]})j", "d: patch"), "b 3.1.1 d 3.1.1 ");
}

TEST(Pattern, GroupsMeanWhatTheyDoInBash) {
  const auto matches = [](const char* pattern, const char* name) {
    return changeset::Pattern(pattern).matches(name);
  };
  EXPECT_TRUE(matches("@d/!(docs)", "@d/docs-api"));
  EXPECT_FALSE(matches("@d/!(docs)", "@d/docs"));
  EXPECT_FALSE(matches("!(docs)", "@d/api"));
  EXPECT_TRUE(matches("src/**/!(*.test).@(ts|js)", "src/a/b.ts"));
  EXPECT_FALSE(matches("src/**/!(*.test).@(ts|js)", "src/b.test.ts"));
  EXPECT_TRUE(matches("{a,b}/+([0-9])?(x)*(yz)", "b/12yzyz"));
  EXPECT_FALSE(matches("{a,b}/+([0-9])?(x)*(yz)", "b/x"));
  EXPECT_THROW(changeset::Pattern("@(a"), InputError);
  EXPECT_THROW(changeset::Pattern("!(!(!(!(a))))"), InputError);
}

/// A single package `shop` with one patch pending.
class Edition : public ::testing::Test {
 protected:
  Edition() {
    box.write(".changeset/config.json", "{}");
    box.write(".changeset/a.md", "---\nshop: patch\n---\nText.\n");
  }

  void ask_for(const std::string& range, const std::string& version = "1.0.0") const {
    box.write("package.json", R"({"name": "shop", "version": ")" + version +
                                  R"(", "devDependencies": {"@changesets/cli": ")" + range +
                                  "\"}}");
  }
  [[nodiscard]] std::string chosen() const {
    return to_json(box.report({"changeset", "status"}).json()["changesets_version"]);
  }
  [[nodiscard]] Outcome status() const { return box.run_semproof({"changeset", "status"}); }

  Sandbox box;
};

TEST_F(Edition, IsReadThroughCatalogsLockFilesAndTheSettingsSchema) {
  ask_for("catalog:tools");
  box.write("pnpm-workspace.yaml", "catalogs: {tools: {'@changesets/cli': ~3.1.0}}");
  EXPECT_EQ(chosen(), "3");
  ask_for(">=2");
  EXPECT_EQ(chosen(), "3");
  box.write("yarn.lock", "#\n\"@changesets/cli@>=2\":\n  version \"2.29.0\"\n");
  EXPECT_EQ(chosen(), "2");
  ask_for("workspace:*");
  EXPECT_EQ(chosen(), "2");
  box.write(".changeset/config.json",
            R"({"$schema": "https://example.test/@changesets/config@4.0.0/schema.json"})");
  EXPECT_EQ(chosen(), "3");
}

TEST_F(Edition, AnUnknownMajorIsRefusedWithTheRemedy) {
  ask_for("^4.0.0");
  EXPECT_TRUE(ends(status(), 2, {"package.json:1", "Changesets 4", "version: 3"}));
  box.write("semproof.yaml", "{version: 1, changesets: {version: 3}}");
  EXPECT_EQ(chosen(), "3");
}

TEST_F(Edition, NotesForAgentsAreNoChangesetsUnderThree) {
  box.write(".changeset/AGENTS.md", "# How we write them");
  ask_for("^3.0.0");
  EXPECT_TRUE(ends(status(), 0, {"1.0.1"}));
  EXPECT_TRUE(ends(box.run_semproof({"changeset", "lint"}), 0, {"1 changeset read"}));
  EXPECT_TRUE(
      ends(box.run_semproof({"changeset", "lint", ".changeset/AGENTS.md"}), 0, {"skipped"}));
  ask_for("^2.0.0");
  EXPECT_TRUE(ends(box.run_semproof({"changeset", "lint"}), 1, {"AGENTS.md", "upgrade to 3"}));
}

TEST_F(Edition, PrereleasedChangesetsCountAgainWhenPreModeEnds) {
  ask_for("^3.0.0", "1.1.0-beta.0");
  box.write(".changeset/pre/b.md", "---\nshop: major\n---\nText.\n");
  box.write(".changeset/pre.json", R"({"mode": "pre", "tag": "beta"})");
  EXPECT_TRUE(ends(status(), 0, {"1.1.0-beta.1", "from 1 changeset"}));
  box.write(".changeset/pre.json", R"({"mode": "exit", "tag": "beta"})");
  EXPECT_TRUE(ends(status(), 0, {"2.0.0"}));
}

TEST_F(Edition, AnIgnoreThatMatchesNothingStopsOnlyTwo) {
  box.write(".changeset/config.json", R"({"ignore": ["examples-*"]})");
  ask_for("^2.0.0");
  EXPECT_TRUE(ends(status(), 1, {"group-invalid"}));
  ask_for("^3.0.0");
  EXPECT_TRUE(ends(status(), 0));
}

}  // namespace
}  // namespace semproof::testing
