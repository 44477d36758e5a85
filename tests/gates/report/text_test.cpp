#include <gtest/gtest.h>

#include "gates/report/render.h"
#include "gates/report/wording.h"
#include "tests/gates/report/samples.h"
#include "tests/support/sandbox.h"
#include "validator/evaluate/conformance.h"

namespace semproof::testing {
namespace {

TEST(Text, LeadsWithTheVerdictThenEachCauseWithItsWitness) {
  EXPECT_EQ(render_text(sample_report()),
            "FAIL: level major (breaking, narrows)\n"
            "1 schema changed\n"
            "\n"
            "Breaking changes (1)\n"
            "seed.json:31:15: error: `mode` changed [sample-refused]\n"
            "    at /properties/mode/enum\n"
            "    witness: {\"mode\":\"replace\"}\n");
}

TEST(Text, AHugeReportFitsAFewScreensAndCountsWhatItLeavesOut) {
  Report report = sample_report();
  for (int index = 0; index < 1000; ++index) {
    const std::string file = std::to_string(index) + ".json";
    report.findings.push_back(sample_change(Effect::kNarrowing, Level::kMajor, file));
    report.findings.push_back(sample_change(Effect::kCosmetic, Level::kPatch, file));
    report.findings.back().severity = Severity::kNote;
  }
  report.findings.push_back(sample_change(Effect::kNarrowing, Level::kMajor, "rare.json"));
  report.findings.back().rule = &kSampleRemoved;

  const std::string text = render_text(report);
  EXPECT_LT(split_lines(text).size(), 120U);
  EXPECT_TRUE(holds(text, "rare.json"));
  EXPECT_TRUE(holds(text, "972 more (972 sample-refused)"));
  EXPECT_TRUE(holds(text, "1000 cosmetic changes folded"));
  EXPECT_TRUE(holds(render_text(report, {.verbose = true}), "999.json"));
}

TEST(Text, ListsRemovedSubjectsByName) {
  Report report;
  for (const char* name : {"a.json", "b.json", "c.json", "d.json"}) {
    report.findings.push_back(sample_change(Effect::kNarrowing, Level::kMajor, name));
    report.findings.back().rule = &kSampleRemoved;
    report.findings.back().after = "absent";
  }
  EXPECT_TRUE(
      holds(render_text(report),
            "4 × A schema was removed [sample-removed]\n    a.json, b.json, c.json, d.json\n"));
}

TEST(Text, UnderlinesThePlaceEvenFarIntoALine) {
  Report report;
  Finding& finding =
      report.findings.emplace_back(kSampleRefused, Location{"a.json", {2, 501}}, "wrong");
  finding.source_line = std::string(500, 'x') + "HERE" + std::string(500, 'y');
  finding.source_width = 4;
  const std::string text = render_text(report);
  EXPECT_TRUE(holds(text, "    2 | …" + std::string(40, 'x') + "HERE"));
  EXPECT_TRUE(holds(text, "      | " + std::string(41, ' ') + "^^^^\n"));
}

TEST(Text, IsColouredOnlyOnRequest) {
  EXPECT_FALSE(holds(render_text(sample_report()), "\x1b"));
  EXPECT_TRUE(holds(render_text(sample_report(), {.colour = true}), "\x1b[1;31mFAIL"));
}

TEST(Printable, DisarmsEscapesAndLogCommands) {
  EXPECT_EQ(printable("a\x1b[2J\nb\r"), "a\\u001b[2J\\nb\\u000d");
  EXPECT_EQ(printable("  ::error::x"), "  \\u003a:error::x");
  EXPECT_EQ(printable("x ##[error]"), "x \\u0023#[error]");
  EXPECT_EQ(printable("café ns::name"), "café ns::name");
}

TEST(Json, FollowsItsPublishedSchema) {
  const Value report = json(render_json(sample_report()));
  EXPECT_NO_THROW(require_conforms(report, "report", "report.schema.json"));
  EXPECT_EQ(report["change"],
            json(R"({"narrows":true,"widens":false,"breaking":true,"level":"major"})"));
  EXPECT_EQ(report["findings"].items()[0]["line"], Value::integer(31));
}

TEST(Json, TellsANullWitnessFromNoneAndUndecidedFromFalse) {
  Report report;
  report.subjects.push_back({.name = "a",
                             .change = Change{.narrows = true, .widens = std::nullopt},
                             .narrow_witness = Value()});
  const Value subject = report_value(report)["subjects"].items()[0];
  EXPECT_NE(subject.find("narrow_witness"), nullptr);
  EXPECT_EQ(subject.find("widen_witness"), nullptr);
  EXPECT_TRUE(subject.find("widens")->is_null());
}

}  // namespace
}  // namespace semproof::testing
