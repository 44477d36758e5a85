#include <gtest/gtest.h>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"

namespace semproof::testing {
namespace {

// The files of tests/examples/stored were written by a release. Add newer ones; never edit these.
class Stored : public ::testing::Test {
 protected:
  Stored() {
    box.copy_from(source_path("tests/examples/stored"));
    box.write("order.json", R"({"enum": ["merge", "replace"]})");
    box.fork();
  }

  Sandbox box;
};

TEST_F(Stored, AConfigurationsWaiverStillMatches) {
  box.write("order.json", R"({"enum": ["merge"]})");
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 0, {"No client sends it."}));
}

TEST_F(Stored, EachFormatStillOpens) {
  EXPECT_TRUE(ends(box.run_semproof({"envelope", "recording.har", "--baseline=baseline.json"}), 0));
  EXPECT_TRUE(ends(box.run_semproof({"record", "scenario.yaml", "--dry-run", "-o", "a.har"}), 0));
  EXPECT_TRUE(ends(box.run_semproof({"ledger", "check", "ledger.yaml"}), 0));
  EXPECT_TRUE(ends(box.run_semproof({"merge", "report.json"}), 1, {"schema-violated"}));
  EXPECT_TRUE(
      ends(box.run_semproof({"gates", "reconcile", "--ran=run.json"}), 1, {"record-stale"}));
}

TEST_F(Stored, AJournalStillRestoresItsFile) {
  box.write("f", "limit = 2");
  box.write(".git/semproof/ablate/1.json", box.read("journal.json"));
  EXPECT_TRUE(ends(box.run_semproof({"ablate", "--restore"}), 0));
  EXPECT_EQ(box.read("f"), "limit = 1");
}

TEST_F(Stored, ANewerVersionIsRefused) {
  box.write("semproof.yaml", "version: 2");
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 2, {"version"}));
}

}  // namespace
}  // namespace semproof::testing
