#include "validator/finding/finding.h"

#include <gtest/gtest.h>

namespace semproof {
namespace {

const Rule kRefused{{.id = "sample-refused", .gate = "sample"}};
const Rule kAccepted{{.id = "sample-accepted", .gate = "sample", .severity = Severity::kNote}};

Finding refusal(const std::string& file, const std::string& identity = "mode") {
  Finding finding(kRefused, {file, {3, 7}, "/properties/mode"}, "mode refuses a value");
  finding.identity = identity;
  return finding;
}

TEST(Rule, JoinsTheCatalogueByBeingDefined) {
  EXPECT_EQ(Rule::all(), (std::vector<const Rule*>{&kAccepted, &kRefused}));
  EXPECT_EQ(Rule::find("sample-refused"), &kRefused);
  EXPECT_EQ(Rule::find("sample"), nullptr);
}

TEST(Grades, ReadBackAsTheyAreWritten) {
  EXPECT_EQ(parse_level(to_string(Level::kMajor)), Level::kMajor);
  EXPECT_EQ(parse_effect("restored"), Effect::kRestored);
  EXPECT_EQ(parse_role("both"), Role::kBoth);
  EXPECT_EQ(parse_severity("warning"), Severity::kWarning);
  EXPECT_EQ(parse_level("MAJOR"), std::nullopt);
}

TEST(Fingerprint, SurvivesMovedLinesAndRewording) {
  Finding moved = refusal("a.json");
  moved.location.position = {90, 1};
  moved.message = "other words";
  EXPECT_EQ(fingerprint(moved), fingerprint(refusal("a.json")));
}

// Waivers store fingerprints, so this value must never change.
TEST(Fingerprint, IsTheSameInEveryRelease) {
  EXPECT_EQ(fingerprint(refusal("a.json")), "f767c9817f8c");
}

TEST(Fingerprint, ChangesWithTheCauseOrWhenItSpreads) {
  const std::string original = fingerprint(refusal("a.json"));
  EXPECT_NE(fingerprint(refusal("b.json")), original);
  EXPECT_NE(fingerprint(refusal("a.json", "kind")), original);
  Finding spread = refusal("a.json");
  spread.places.push_back({{"b.json"}});
  EXPECT_NE(fingerprint(spread), original);
}

TEST(GroupRepeats, FoldsOneCauseIntoOneFindingWithEachPlaceOnce) {
  std::vector<Finding> findings{refusal("a.json"), refusal("a.json", "kind"), refusal("b.json"),
                                refusal("b.json"), refusal("a.json"),         refusal("c.json")};
  group_repeats(findings);
  ASSERT_EQ(findings.size(), 2U);
  ASSERT_EQ(findings[0].places.size(), 2U);
  EXPECT_EQ(findings[0].places[0].location.file, "b.json");
  EXPECT_EQ(findings[0].places[1].location.file, "c.json");
  EXPECT_EQ(findings[1].identity, "kind");
}

TEST(GroupRepeats, NeverHidesABreakBehindAHarmlessTwin) {
  std::vector<Finding> findings{refusal("a.json"), refusal("b.json"), refusal("c.json", ""),
                                refusal("d.json", "")};
  findings[1].breaking = true;
  group_repeats(findings);
  EXPECT_EQ(findings.size(), 4U);
}

}  // namespace
}  // namespace semproof
