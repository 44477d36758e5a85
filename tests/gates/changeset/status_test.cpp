#include <gtest/gtest.h>

#include "tests/support/sandbox.h"

namespace semproof::testing {
namespace {

/// "name version ...", for a workspace where b depends on a, and c has a as a peer. The expected
/// texts are what @changesets/cli 2.31.1 gives.
std::string status(const std::string& config, const std::string& entries,
                   const std::string& pre = "") {
  const Sandbox box;
  box.write("package.json", R"({"name": "root", "private": true, "workspaces": ["p/*"]})");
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
  EXPECT_EQ(status(R"({"fixed": [["b", "d"]]})", "b: minor"), "b 3.2.0 d 3.2.0 ");
  EXPECT_EQ(status(R"({"linked": [["b", "d"]]})", "b: minor"), "b 3.2.0 ");
}

TEST(Status, PreModeTagsTheVersion) {
  EXPECT_EQ(status("{}", "d: major", "next"), "d 4.0.0-next.0 ");
}

}  // namespace
}  // namespace semproof::testing
