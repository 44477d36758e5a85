#include <gtest/gtest.h>

#include "gates/report/read.h"
#include "gates/report/render.h"
#include "gates/report/shard.h"
#include "gates/report/wording.h"
#include "tests/gates/report/samples.h"
#include "tests/support/sandbox.h"
#include "validator/document/reader.h"

namespace semproof::testing {
namespace {

const CoverageRow kSource{"lib/open.ts",
                          "lib",
                          CoverageStatus::kUncovered,
                          {"typescript"},
                          "its types were compared, and its behaviour was not"};
const CoverageRow kPointer{
    "lib/big.json", "lib", CoverageStatus::kUnreadable, {"schema"}, "it is a Git LFS pointer"};
const CoverageRow kSchema{"lib/job.json", "lib", CoverageStatus::kMeasured, {"schema"}};
const CoverageRow kReadme{"README.md", "", CoverageStatus::kIrrelevant};

Report covering(std::vector<CoverageRow> rows, Verdict verdict = Verdict::kPass) {
  return {.command = "check",
          .verdict = verdict,
          .change = Change{},
          .summary = "0 contracts changed",
          .fields = json(R"({"head": "abc", "policy": "semver"})"),
          .coverage = std::move(rows)};
}

Document stored(const Report& report) { return read_document(render_json(report), "report.json"); }

Value sarif_run(const Report& report, const RenderOptions& options = {}) {
  return json(render_sarif(report, options))["runs"].items().front();
}

TEST(Coverage, TheHeadlineIsALowerBoundWhileAFileIsNotCovered) {
  EXPECT_EQ(render_text(covering({kReadme, kSource})),
            "PASS: level none or more; 1 file not covered\n"
            "0 contracts changed\n"
            "\n"
            "Not covered (1)\n"
            "  lib: its types were compared, and its behaviour was not\n"
            "    lib/open.ts\n");
  EXPECT_EQ(render_text(covering({kReadme, kSchema})), "PASS: level none\n0 contracts changed\n");
}

TEST(Coverage, NothingLiesAboveMajor) {
  Report report = sample_report();
  report.coverage = {kSource};
  EXPECT_TRUE(render_text(report).starts_with(
      "FAIL: level major (breaking, narrows); 1 file not covered\n"));
  EXPECT_EQ(report_value(report)["lower_bound"], Value::boolean(false));
}

TEST(Coverage, EveryFormatNamesWhatWasNotMeasuredAndWhy) {
  const Report report = covering({kReadme, kPointer, kSchema, kSource}, Verdict::kNotMeasured);
  for (const ReportFormat& format : report_formats()) {
    const std::string text = format.render(report, {});
    for (const CoverageRow& row : {kPointer, kSource}) {
      EXPECT_TRUE(holds(text, row.file) && holds(text, row.reason)) << format.name << "\n" << text;
    }
  }
  EXPECT_TRUE(holds(render_text(report, {.verbose = true}), "README.md"));
}

TEST(Coverage, AFilesNameStaysText) {
  CoverageRow row = kPointer;
  row.file = "<script>\n::error::x";
  for (const auto render : {render_html, render_markdown, render_junit}) {
    EXPECT_FALSE(holds(render(covering({row}), {}), "<script>"));
  }
  for (const auto render : {render_text, render_github}) {
    EXPECT_FALSE(holds(render(covering({row}), {}), "\n::error"));
  }
}

TEST(Coverage, TheReviewClaimsNoMoreThanWasMeasured) {
  const std::string review = render_markdown(covering({kSource}));
  EXPECT_TRUE(holds(review, "**none** or more"));
  EXPECT_TRUE(holds(review, "1 changed file: 1 not covered"));
  EXPECT_FALSE(holds(review, "Nothing is undecided"));
  EXPECT_TRUE(holds(render_markdown(covering({kSchema})), "Nothing is undecided"));
}

TEST(Coverage, ThousandsOfFilesFitAScreenAndAComment) {
  std::vector<CoverageRow> rows(5000, kSource);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    rows[index].package = "package-" + std::to_string(index / 2);
    rows[index].file = std::string(100, 'x') + std::to_string(index);
  }
  const std::string text = render_text(covering(rows));
  EXPECT_LT(split_lines(text).size(), 40U);
  EXPECT_TRUE(holds(text, "4976 more"));
  EXPECT_LE(render_markdown(covering(rows)).size(), 65'000U);
}

TEST(Coverage, JsonHasARowForEachFileAndReadsBack) {
  const Report report = covering({kReadme, kSource});
  EXPECT_EQ(report_value(report)["coverage"].items()[1], json(R"({
    "file": "lib/open.ts", "package": "lib", "status": "uncovered", "kinds": ["typescript"],
    "reason": "its types were compared, and its behaviour was not"})"));
  EXPECT_EQ(report_value(read_report(stored(report)))["coverage"],
            report_value(report)["coverage"]);
  EXPECT_EQ(report_value(sample_report()).find("coverage"), nullptr);
}

TEST(Coverage, MergedShardsHaveOneRowForAFileAndBelieveTheWorse) {
  CoverageRow read = kPointer;
  read.status = CoverageStatus::kMeasured;
  std::vector<Report> parts{covering({read, kSource}), covering({kReadme, kPointer})};
  Shard{1, 2}.stamp(parts[0], "work");
  Shard{2, 2}.stamp(parts[1], "work");
  const std::vector<Document> documents{stored(parts[0]), stored(parts[1])};
  EXPECT_EQ(report_value(merge_shards(documents))["coverage"],
            report_value(covering({kReadme, kPointer, kSource}))["coverage"]);
}

TEST(UnmeasuredWarn, KeepsTheVerdictAndChangesOnlyItsExitStatus) {
  Report report = covering({kPointer}, Verdict::kNotMeasured);
  EXPECT_EQ(exit_status(report), 3);
  EXPECT_TRUE(holds(render_junit(report), "errors=\"1\""));
  report.unmeasured_warns = true;
  EXPECT_EQ(exit_status(report), 0);
  EXPECT_EQ(exit_status(read_report(stored(report))), 0);
  EXPECT_TRUE(render_text(report).starts_with("NOT MEASURED"));
  EXPECT_TRUE(holds(render_text(report), "unmeasured: warn"));
  EXPECT_TRUE(holds(render_junit(report), "errors=\"0\""));
  report.verdict = Verdict::kFail;
  EXPECT_EQ(exit_status(report), 1);
}

TEST(UnmeasuredWarn, DoesNotExcuseAMissingShard) {
  Report part = covering({});
  part.unmeasured_warns = true;
  Shard{1, 2}.stamp(part, "work");
  const std::vector<Document> documents{stored(part)};
  EXPECT_EQ(exit_status(merge_shards(documents)), 3);
}

TEST(Sarif, AWaivedFindingIsNoAlert) {
  Report report = sample_report();
  EXPECT_EQ(sarif_run(report)["results"].items().size(), 1U);
  report.findings[0].waiver = "No client sends it.";
  EXPECT_TRUE(sarif_run(report)["results"].items().empty());
  EXPECT_TRUE(holds(render_sarif(report), "1 waived finding left out"));
}

TEST(Sarif, PastGitHubsLimitTheGravestResultsAreKept) {
  Report report = sample_report();
  Finding note(kSampleRemoved, {"a.json"}, "gone");
  note.severity = Severity::kNote;
  report.findings.insert(report.findings.begin(), 25'000, note);
  const std::string text = render_sarif(report);
  EXPECT_EQ(split(text, "\"ruleIndex\"").size() - 1, 25'000U);
  EXPECT_TRUE(holds(text, "`mode` changed"));
  EXPECT_TRUE(holds(text, "of 25001 findings"));
}

}  // namespace
}  // namespace semproof::testing
