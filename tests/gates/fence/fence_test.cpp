#include <gtest/gtest.h>

#include "tests/support/sandbox.h"

namespace semproof::testing {
namespace {

TEST(Fence, BothEndsOfARenameMustBeInsideAndOffForbiddenPaths) {
  const Sandbox box;
  box.write("src/a.ts", "a");
  box.write("lib/b.ts", "b");
  box.fork();
  box.write("src/a.ts", "changed");
  EXPECT_TRUE(ends(box.run_semproof({"fence", "--within=src/**"}), 0));
  EXPECT_TRUE(ends(box.run_semproof({"fence", "--forbid=**/*.ts"}), 1, {"src/a.ts"}));
  box.git({"mv", "lib/b.ts", "src/b.ts"});
  EXPECT_TRUE(ends(box.run_semproof({"fence", "--within=src/**"}), 1, {"lib/b.ts"}));
  EXPECT_TRUE(ends(box.run_semproof({"fence"}), 2));
}

TEST(Fence, ANewCodeInASourceLedgerIsRefused) {
  const Sandbox box;
  box.write("codes.ts", "export const CODES = ['OLD'] as const;");
  box.fork();
  const std::vector<std::string> command{"fence", "--no-new-codes", "--ledger=codes.ts#CODES"};
  box.write("codes.ts", "export const CODES = ['OLD' /* 'NEW' */] as const;");
  EXPECT_TRUE(ends(box.run_semproof(command), 0));
  box.write("codes.ts", "export const CODES = ['OLD', 'NEW'] as const;");
  EXPECT_TRUE(ends(box.run_semproof(command), 1, {"NEW"}));
}

TEST(Fence, ABranchCannotWidenItsFenceInAFileNamedByConfig) {
  const Sandbox box;
  box.write("ci/fence.yaml", "{version: 1, fence: {forbid: ['*.lock']}}");
  box.fork();
  box.write("ci/fence.yaml", "{version: 1, fence: {forbid: [nothing]}}");
  box.write("ci/tools.lock", "");
  EXPECT_TRUE(ends(box.run_semproof({"fence", "--config=ci/fence.yaml"}), 1, {"ci/tools.lock"}));
}

}  // namespace
}  // namespace semproof::testing
