#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/base/text.h"

namespace semproof::testing {
namespace {

using Command = std::vector<std::string>;

/// Every command that reads a file; `F` stands for it.
const std::vector<Command> kReaders{
    {"validate", "--schema", "F", "good.json"},
    {"validate", "--schema", "good.json", "F"},
    {"diff", "F", "good.json"},
    {"diff", "good.json", "F"},
    {"ledger", "check", "F"},
    {"envelope", "F"},
    {"seed", "check", "F"},
    {"seed", "plan", "F", "--objects", "F"},
    {"record", "F", "--dry-run", "-o", "out.har"},
    {"probe", "F", "--dry-run", "--before=.", "--after=."},
    {"behaviour", "F", "F"},
    {"changeset", "lint", "F"},
    {"merge", "F"},
    {"check", "--config", "F"},
    {"ablate", "--anchor=x", "--delete", "--file", "F", "--red=false"}};

const std::vector<Command> kRepositoryCommands{
    {"check"},         {"check", "--staged"},    {"changeset", "write"},
    {"gates", "list"}, {"gates", "run"},         {"gates", "reconcile", "--ran=good.json"},
    {"docs-drift"},    {"fence", "--within=src"}};

TEST(BadInput, EveryReaderNamesTheFileAndNeverPasses) {
  const Sandbox box;
  box.write("good.json", R"({"type": "object"})");
  box.write("empty.json", "");
  box.write("binary.json", std::string("\x89PNG\r\n\0\xff\xfe", 9));
  box.write("truncated.json", R"({"log": {"entries": [{"a)");
  box.commit();
  for (const Command& reader : kReaders) {
    for (const std::string file : {"missing.json", "empty.json", "binary.json", "truncated.json"}) {
      Command command = reader;
      std::ranges::replace(command, std::string("F"), file);
      // To these two, a file that does not parse is the failure that they look for.
      const bool is_subject =
          file != "missing.json" &&
          (reader[0] == "changeset" || (reader[0] == "validate" && reader.back() == "F"));
      EXPECT_TRUE(ends(box.run_semproof(command), is_subject ? 1 : 2, {file}))
          << join(command, " ");
    }
  }
}

TEST(BadInput, WithoutGitOrACommitNothingIsMeasured) {
  const Sandbox box;
  box.write("good.json", "");
  box.write("semproof.yaml", "{version: 1, gates: [{name: a, run: 'true'}]}");
  for (const char* cause : {"git repository", "commit"}) {
    for (const Command& command : kRepositoryCommands) {
      EXPECT_TRUE(ends(box.run_semproof(command), 3, {cause})) << join(command, " ");
    }
    box.git({"init", "--quiet"});
  }
}

TEST(BadInput, ATruncatedArchiveIsRefusedAndNoPathIsWritten) {
  const Sandbox box;
  box.write("package/a.json", R"({"type": "string"})");
  box.run({"tar", "czf", "whole.tgz", "package"});
  box.write("cut.tgz", box.read("whole.tgz").substr(0, 60));
  EXPECT_TRUE(ends(box.run_semproof({"diff", "whole.tgz", "cut.tgz"}), 2, {"cut.tgz"}));
  box.run({"tar", "czPf", "escaping.tgz", "--transform=s,package/a,../escaped,", "package/a.json"});
  EXPECT_NE(box.run_semproof({"diff", "whole.tgz", "escaping.tgz"}).status, 0);
  EXPECT_FALSE(box.exists("../escaped.json"));
}

TEST(Terminal, MistypedWordsGetASuggestion) {
  const Sandbox box;
  EXPECT_TRUE(ends(box.run_semproof({"chekc"}), 2, {"check"}));
  EXPECT_TRUE(ends(box.run_semproof({"check", "--bsae=main"}), 2, {"--base"}));
  EXPECT_TRUE(ends(box.run_semproof({"explain", "value-refusd"}), 2, {"value-refused"}));
}

TEST(Terminal, OutputIsPlainQuietOnRequestAndItsLossIsNoticed) {
  const Sandbox box;
  const std::string program = build_path("bin/semproof");
  box.write("a.json", "{}");
  EXPECT_EQ(box.run({program + "-validate", "-qs", "a.json", "a.json"}).out, "");
  EXPECT_FALSE(box.run_semproof({"validate", "-s", "a.json", "a.json"}).says("\x1b"));
  EXPECT_TRUE(ends(box.run({"sh", "-c", "\"$0\" validate -s a.json a.json >/dev/full", program}), 2,
                   {"space"}));
  EXPECT_EQ(box.run({"sh", "-c", "\"$0\" explain --reference | true", program}).err, "");
}

TEST(Terminal, BashCompletesCommandsAndFlags) {
  const Sandbox box;
  box.write("completion", box.run_semproof({"completion", "bash"}).out);
  EXPECT_EQ(box.run({"bash", "-c",
                     ". ./completion; COMP_WORDS=(semproof check --sta) COMP_CWORD=2;"
                     "_semproof semproof --sta check; echo $COMPREPLY"})
                .out,
            "--staged\n");
}

TEST(SelfTest, EveryBatteryPasses) {
  EXPECT_TRUE(ends(Sandbox().run_semproof({"--self-test"}), 0));
}

}  // namespace
}  // namespace semproof::testing
