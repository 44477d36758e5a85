#include <gtest/gtest.h>
#include <unistd.h>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"

namespace semproof::testing {
namespace {

constexpr std::string_view kSource = "if (n <= MAX)\r\n\xff no final newline";

Outcome ablate(const Sandbox& box, const std::vector<std::string>& rest) {
  std::vector<std::string> command{"ablate", "--file=limit.c", "--anchor=<=", "--replacement=<"};
  command.insert(command.end(), rest.begin(), rest.end());
  return box.run_semproof(command);
}

class Ablate : public ::testing::Test {
 protected:
  Ablate() {
    box.write("limit.c", "committed");
    box.commit();
    box.write("limit.c", kSource);
  }
  void TearDown() override { EXPECT_EQ(box.read("limit.c"), kSource); }

  Sandbox box;
};

TEST_F(Ablate, PassesOnlyIfTheCommandTurnsRed) {
  EXPECT_TRUE(ends(ablate(box, {"--", "grep", "-q", "<=", "limit.c"}), 0));
  EXPECT_TRUE(ends(ablate(box, {"--", "true"}), 1, {"prediction-failed"}));
}

TEST_F(Ablate, ACommandThatIsRedAnywayProvesNothing) {
  EXPECT_TRUE(ends(ablate(box, {"--", "false"}), 3, {"ablation-unproven"}));
  EXPECT_NE(ablate(box, {"--", "./no-such-program"}).status, 0);
}

TEST_F(Ablate, AGuardMustStayGreen) {
  EXPECT_TRUE(ends(ablate(box, {"--red=grep -q '<=' limit.c", "--green=grep -q MAX limit.c"}), 0));
  EXPECT_TRUE(ends(ablate(box, {"--red=grep -q '<=' limit.c", "--green=grep -q = limit.c"}), 1));
}

TEST_F(Ablate, TheAnchorMustOccurAsOftenAsExpected) {
  EXPECT_TRUE(ends(ablate(box, {"--expect=2", "--", "false"}), 2));
}

TEST_F(Ablate, TheCallAfterAKillRestoresTheFile) {
  EXPECT_EQ(ablate(box, {"--", "sh", "-c", "kill -KILL $PPID"}).status, 137);
  EXPECT_NE(box.read("limit.c"), kSource);
  EXPECT_TRUE(ends(ablate(box, {"--", "grep", "-q", "<=", "limit.c"}), 0, {"ablation-recovered"}));
}

TEST_F(Ablate, AnInterruptRestoresTheFile) {
  EXPECT_EQ(ablate(box, {"--", "sh", "-c", "kill -TERM $PPID; exec sleep 600"}).status, 143);
}

TEST_F(Ablate, AnEditAfterAKillIsNotOverwritten) {
  ablate(box, {"--", "sh", "-c", "kill -KILL $PPID"});
  box.write("limit.c", "newer work");
  EXPECT_TRUE(ends(box.run_semproof({"ablate", "--restore"}), 1, {"restore-unproven"}));
  EXPECT_EQ(box.read("limit.c"), "newer work");
  box.write("limit.c", kSource);
}

TEST_F(Ablate, TheFileKeepsItsOwnerAndPermissionsEvenIfACommandRemovesIt) {
  // Only root can give a file away; for anybody else this checks the permissions alone.
  box.run({"chown", geteuid() == 0 ? "1234:5678" : std::to_string(geteuid()), "limit.c"});
  box.run({"chmod", "750", "limit.c"});
  const std::string status = "stat -c %u:%g:%a limit.c";
  const std::string before = box.run({"sh", "-c", status}).out;
  ablate(box, {"--no-control", "--", "sh", "-c", status + " > during; rm limit.c; false"});
  EXPECT_EQ(box.read("during"), before);
  EXPECT_EQ(box.run({"sh", "-c", status}).out, before);
}

TEST_F(Ablate, TheFileKeepsItsHardLinks) {
  box.run({"ln", "limit.c", "twin.c"});
  EXPECT_TRUE(ends(ablate(box, {"--", "grep", "-q", "<=", "twin.c"}), 0));
  EXPECT_TRUE(ends(box.run({"test", "limit.c", "-ef", "twin.c"}), 0));
}

TEST_F(Ablate, InALinkedWorkTreeTheJournalSurvivesGitClean) {
  box.git({"worktree", "add", "--quiet", "linked"});
  box.run_semproof({"ablate", "--file=linked/limit.c", "--anchor=comm", "--replacement=om", "--",
                    "sh", "-c", "kill -KILL $PPID"});
  EXPECT_EQ(box.read("linked/limit.c"), "omitted");
  box.git({"-C", "linked", "clean", "-dfx"});
  EXPECT_TRUE(
      ends(box.run({"env", "-C", "linked", build_path("bin/semproof"), "ablate", "--restore"}), 0,
           {"ablation-recovered"}));
  EXPECT_EQ(box.read("linked/limit.c"), "committed");
}

}  // namespace
}  // namespace semproof::testing
