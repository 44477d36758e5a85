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

TEST(Generated, AGeneratorThatWritesNothingIsNoPass) {
  const Sandbox box;
  box.write("semproof.yaml", "{version: 1, generated: [{run: 'true', paths: copy}]}");
  box.write("copy", "one");
  box.commit();
  EXPECT_TRUE(ends(box.run_semproof({"generated", "--fix"}), 3, {"generator-failed"}));
  EXPECT_EQ(box.read("copy"), "one");
}

}  // namespace
}  // namespace semproof::testing
