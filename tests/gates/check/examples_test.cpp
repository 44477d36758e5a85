#include <gtest/gtest.h>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"

namespace semproof::testing {
namespace {

void edit(const Sandbox& box, std::string_view file, std::string_view from, std::string_view to) {
  std::string text = box.read(file);
  const std::size_t at = text.find(from);
  ASSERT_NE(at, std::string::npos);
  box.write(file, text.replace(at, from.size(), to));
}

TEST(Examples, AnUnderstatedBreakFailsUntilItIsMajor) {
  const Sandbox box;
  box.open_example("understated-break");
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 1, {"level-understated", "renamed to", "replace"}));
  edit(box, ".changeset/tidy-orders.md", "minor", "major");
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 0, {"3.0.0"}));
}

TEST(Examples, ARefusalThatBecomesASuccessIsMinor) {
  const Sandbox box;
  box.open_example("refusal-to-success");
  const Outcome outcome = box.report({"check"});
  EXPECT_TRUE(ends(outcome, 0));
  const Value package = outcome.json()["packages"].items()[0];
  EXPECT_EQ(package["current"].as_string(), "17.6.0");
  EXPECT_EQ(package["next"].as_string(), "17.7.0");
  edit(box, ".changeset/reload.md", "minor", "patch");
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 1, {"level-understated"}));
}

TEST(Examples, AChangeOfMeaningIsSemanticAndNotNone) {
  const Sandbox box;
  box.open_example("meaning-changed");
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 0));
  edit(box, ".changeset/hidden.md", "protocol: semantic", "protocol: none");
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 1));
}

TEST(Examples, AnOptionalKeyIsAddedAndMinor) {
  const Sandbox box;
  box.open_example("key-added");
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 0, {"4.2.0"}));
  edit(box, ".changeset/columns.md", "protocol: added", "protocol: none");
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 1, {"added"}));
}

TEST(Examples, ARestoredInvariantIsAPatch) {
  const Sandbox box;
  box.open_example("invariant-restored");
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 0, {"invariant-restored", "3.0.3"}));
}

TEST(Examples, TheWrittenChangesetPassesEachOfThem) {
  for (const auto& [name, changeset] : {std::pair{"understated-break", "tidy-orders"},
                                        {"refusal-to-success", "reload"},
                                        {"meaning-changed", "hidden"},
                                        {"key-added", "columns"},
                                        {"invariant-restored", "tail"}}) {
    SCOPED_TRACE(name);
    const Sandbox box;
    box.open_example(name);
    box.remove(std::string(".changeset/") + changeset + ".md");
    EXPECT_TRUE(ends(box.run_semproof({"check"}), 1, {"changeset-missing"}));
    EXPECT_TRUE(ends(box.run_semproof({"changeset", "write"}), 0));
    EXPECT_TRUE(ends(box.run_semproof({"check"}), 0));
  }
}

TEST(Examples, TheJsonReportSatisfiesItsSchema) {
  const Sandbox box;
  box.open_example("understated-break");
  box.run_semproof({"check", "--report=json=report.json"});
  EXPECT_TRUE(ends(box.run_semproof({"validate", "-s", source_path("schemas/report.schema.json"),
                                     "report.json"}),
                   0));
}

TEST(Examples, SarifSatisfiesSarifsSchema) {
  SEMPROOF_NEEDS_CORPORA();
  const Sandbox box;
  box.open_example("understated-break");
  box.run_semproof({"check", "--report=sarif=out.json"});
  EXPECT_EQ(json(box.read("out.json"))["runs"].items().size(), 1U);
  EXPECT_TRUE(ends(box.run_semproof({"validate", "--formats=assert", "out.json", "--schema",
                                     corpus_path("schemastore/schemas/json/sarif-2.1.0.json")}),
                   0));
}

}  // namespace
}  // namespace semproof::testing
