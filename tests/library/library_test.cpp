#include <gtest/gtest.h>

#include <thread>

#include "semproof/semproof.h"
#include "tests/support/places.h"
#include "tests/support/sandbox.h"

namespace semproof::testing {
namespace {

TEST(Library, AProblemHasItsPlace) {
  const Schema schema = Schema::from_text(R"({"items": {"type": "integer"}})");
  EXPECT_TRUE(schema.validate("[1]").valid());
  const Result result = schema.validate("[1,\n 1.5]");
  ASSERT_EQ(result.problems.size(), 1U);
  EXPECT_EQ(result.problems[0].pointer, "/1");
  EXPECT_EQ(result.problems[0].line, 2U);
  EXPECT_EQ(schema.validate("[").status, Result::Status::kInvalid);
  EXPECT_THROW(Schema::from_text(R"({"type": "text"})"), SchemaError);
}

TEST(Library, ManyThreadsShareOneSchema) {
  const Schema schema = Schema::from_text(R"({"pattern": "^(ab|c)+$"})");
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int turn = 0; turn < 2000; ++turn) {
        EXPECT_EQ(schema.validate(turn % 2 == 0 ? R"("abc")" : R"("ba")").valid(), turn % 2 == 0);
      }
    });
  }
}

TEST(Package, AnInstalledCopyRunsAndAnotherProjectLinksIt) {
  const Sandbox box;
  ASSERT_TRUE(
      ends(box.run({"cmake", "--install", build_path(""), "--prefix", box.path("usr")}), 0));
  EXPECT_TRUE(ends(box.run({box.path("usr/bin/semproof-check"), "--self-test"}), 0));
  EXPECT_TRUE(box.exists("usr/share/man/man1/semproof.1"));
  ASSERT_TRUE(
      ends(box.run({"cmake", "-GNinja", "-B", "build", "-S", source_path("tests/examples/library"),
                    "-C", build_path("tests/library/toolchain.cmake"),
                    "-DCMAKE_PREFIX_PATH=" + box.path("usr")}),
           0));
  ASSERT_TRUE(ends(box.run({"cmake", "--build", "build"}), 0));
  EXPECT_EQ(box.run({box.path("build/orders"), R"({"sku": 1})", "{}"}).out,
            "valid\nmissing required property \"sku\"\n");
}

}  // namespace
}  // namespace semproof::testing
