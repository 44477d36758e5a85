#include <gtest/gtest.h>

#include "tests/support/sandbox.h"

namespace semproof::testing {
namespace {

TEST(Generated, ListsEveryStaleFileAndFixesThem) {
  const Sandbox box;
  box.write("semproof.yaml", R"(version: 1
generated:
  - {run: mkdir -p out && cp source out/$(cat source), paths: out}
  - {run: cp source copy, paths: copy}
)");
  for (const char* file : {"source", "copy", "out/one"}) {
    box.write(file, "one");
  }
  box.commit();
  EXPECT_TRUE(ends(box.run_semproof({"generated"}), 0));
  box.write("source", "two");
  EXPECT_TRUE(ends(box.run_semproof({"generated"}), 1, {"copy", "out/one", "out/two"}));
  EXPECT_EQ(box.read("copy"), "one");
  EXPECT_TRUE(ends(box.run_semproof({"generated", "--no-exec"}), 3));
  box.run_semproof({"generated", "--fix"});
  EXPECT_EQ(box.read("copy"), "two");
  EXPECT_FALSE(box.exists("out/one"));
  EXPECT_TRUE(ends(box.run_semproof({"generated"}), 0));
}

TEST(Generated, NothingThatGitLacksIsLost) {
  const Sandbox box;
  box.write("semproof.yaml",
            "{version: 1, generated: [{run: 'rm -rf build/*; mkdir -p out; echo a > out/a', paths: "
            "out}]}");
  box.write(".gitignore", "build/\n");
  box.commit();
  box.write("build/keep", "");
  box.write("out/notes.md", "by hand");
  EXPECT_TRUE(ends(box.run_semproof({"generated", "--fix"}), 1, {"git has no copy"}));
  EXPECT_TRUE(box.exists("build/keep") && box.exists("out/notes.md") && box.exists("out/a"));
}

TEST(Generated, AScriptStopsAtItsFirstFailure) {
  const Sandbox box;
  box.write("semproof.yaml", R"({version: 1, generated: [{run: "false\necho a > a", paths: a}]})");
  box.commit();
  EXPECT_TRUE(ends(box.run_semproof({"generated", "--fix"}), 3));
}

TEST(Generated, AGeneratorThatWritesNothingIsNoPass) {
  const Sandbox box;
  box.write("semproof.yaml", "{version: 1, generated: [{run: 'true', paths: copy}]}");
  box.write("copy", "one");
  box.commit();
  EXPECT_TRUE(ends(box.run_semproof({"generated", "--fix"}), 3, {"generator-failed"}));
  EXPECT_EQ(box.read("copy"), "one");
}

TEST(Generated, WhatASparseCheckoutLeavesOutIsNeitherMissingNorStale) {
  const Sandbox box;
  box.write("semproof.yaml", "{version: 1, generated: [{run: cp in/a out/a, paths: out/a}]}");
  box.write("in/a", "one");
  box.write("out/a", "one");
  box.commit();
  box.git({"sparse-checkout", "set", "elsewhere"});
  EXPECT_TRUE(ends(box.run_semproof({"generated"}), 0));
}

}  // namespace
}  // namespace semproof::testing
