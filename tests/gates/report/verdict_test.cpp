#include <gtest/gtest.h>

#include "tests/gates/report/samples.h"

namespace semproof::testing {
namespace {

TEST(Change, AProofOutranksDoubtWhichOutranksItsAbsence) {
  Change change{.narrows = true, .widens = false, .breaking = std::nullopt, .level = Level::kMinor};
  change.absorb(
      {.narrows = std::nullopt, .widens = std::nullopt, .breaking = false, .level = Level::kPatch});
  EXPECT_EQ(change.narrows, true);
  EXPECT_EQ(change.widens, std::nullopt);
  EXPECT_EQ(change.breaking, std::nullopt);
  EXPECT_EQ(change.level, Level::kMinor);
}

TEST(Change, AddsUpFromFindings) {
  const std::vector findings{sample_change(Effect::kWidening, Level::kMinor),
                             sample_change(Effect::kCosmetic, Level::kPatch)};
  const Change change = change_of(findings);
  EXPECT_EQ(change.narrows, false);
  EXPECT_EQ(change.widens, true);
  EXPECT_EQ(change.level, Level::kMinor);
}

TEST(HoldToLevel, FailsOnlyAboveTheAllowedLevel) {
  std::vector findings{sample_change(Effect::kNarrowing, Level::kMajor),
                       sample_change(Effect::kWidening, Level::kMinor)};
  EXPECT_EQ(hold_to_level(findings, Level::kMinor), Verdict::kFail);
  EXPECT_EQ(findings[1].severity, Severity::kNote);
  EXPECT_EQ(hold_to_level(findings, Level::kMajor), Verdict::kPass);
  EXPECT_EQ(findings[0].severity, Severity::kWarning);
}

TEST(HoldToLevel, DoubtIsNotMeasuredUnlessItCannotMatter) {
  std::vector findings{sample_change(Effect::kUndecided, Level::kNone)};
  EXPECT_EQ(hold_to_level(findings, Level::kMinor), Verdict::kNotMeasured);
  EXPECT_EQ(hold_to_level(findings, Level::kMajor), Verdict::kPass);
  findings.push_back(sample_change(Effect::kNarrowing, Level::kMajor));
  EXPECT_EQ(hold_to_level(findings, Level::kMinor), Verdict::kFail);
}

TEST(Verdict, AWaivedErrorDoesNotFail) {
  std::vector findings{sample_change(Effect::kNarrowing, Level::kMajor)};
  EXPECT_EQ(exit_status(verdict_of(findings)), 1);
  findings[0].waiver = "never shipped";
  EXPECT_EQ(exit_status(verdict_of(findings)), 0);
}

}  // namespace
}  // namespace semproof::testing
