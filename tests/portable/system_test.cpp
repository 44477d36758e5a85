#include "gates/workspace/system.h"

#include <gtest/gtest.h>

#include "gates/workspace/parallel.h"
#include "gates/workspace/process.h"

namespace semproof {
namespace {

TEST(PortableSystem, IsTheOneUnderTest) {
  EXPECT_TRUE(os::is_portable());
  EXPECT_GE(os::usable_cores(), 1U);
}

TEST(PortableSystem, FeedsAChildAndReadsBothItsStreams) {
  const std::string input(1'000'000, 'a');
  const ProcessResult result =
      run_process(shell_command("cat; echo no >&2; exit 4"), {.input = input});
  EXPECT_EQ(result.output, input);
  EXPECT_EQ(result.errors, "no\n");
  EXPECT_EQ(result.exit_code, 4);
}

TEST(PortableSystem, EndsAChildThatRunsOutOfTime) {
  EXPECT_TRUE(run_process({"sleep", "600"}, {.time_limit_seconds = 0.05}).timed_out);
}

TEST(PortableSystem, NoChildInheritsThePipesOfAnother) {
  const auto descriptors = [](std::size_t /*index*/) {
    return run_process({"ls", "/dev/fd/"}, {.input = "unread"}).output;
  };
  const std::string alone = descriptors(0);
  for (const std::string& seen : parallel_map(64, 8, descriptors)) {
    EXPECT_EQ(seen, alone);
  }
}

}  // namespace
}  // namespace semproof
