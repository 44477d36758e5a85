#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

Outcome diff_corpora(std::string_view before, std::string_view after) {
  return Sandbox().run_semproof({"diff", corpus_path(before), corpus_path(after), "--format=json"});
}

Outcome diff_texts(const Sandbox& box, const Value& sample) {
  return box.run_semproof({"diff", box.write("before.yaml", sample["before"].as_string()),
                           box.write("after.yaml", sample["after"].as_string()), "--format=json",
                           "--today=2026-01-01"});
}

std::ptrdiff_t count(const Outcome& outcome, std::string_view rule) {
  return std::ranges::count(outcome.rules(), rule);
}

TEST(DiffCorpora, AMinorReleaseIsProvenMajor) {
  SEMPROOF_NEEDS_CORPORA();
  const Outcome outcome = diff_corpora("releases/spec-17.3.0.tgz", "releases/spec-17.4.0.tgz");
  EXPECT_EQ(outcome.status, 1);
  const Value report = outcome.json();
  EXPECT_EQ(report["change"]["level"].as_string(), "major");
  EXPECT_EQ(count(outcome, "schema-removed"), 22);
  EXPECT_EQ(count(outcome, "schema-added"), 7);
  int proven = 0;
  for (const Value& subject : report["subjects"].items()) {
    EXPECT_TRUE(subject["narrows"].is_boolean() && subject["widens"].is_boolean())
        << subject["name"].as_string();
    if (subject.find("narrow_witness") != nullptr) {
      ++proven;
    }
  }
  EXPECT_GE(proven, 67);
}

TEST(DiffCorpora, SchemaFieldCasesAreRight) {
  SEMPROOF_NEEDS_CORPORA();
  const Sandbox box;
  for (const Value& sample : field_cases("schema-diff", 10)) {
    const Value report =
        box.run_semproof({"diff", box.write("a.json", to_json(sample["before"])),
                          box.write("b.json", to_json(sample["after"])), "--format=json"})
            .json();
    EXPECT_TRUE(report["change"]["narrows"] == sample["narrows"] &&
                report["change"]["widens"] == sample["widens"])
        << sample["id"].as_string();
  }
}

TEST(DiffCorpora, OpenApiFieldCasesAreRight) {
  SEMPROOF_NEEDS_CORPORA();
  const Sandbox box;
  for (const Value& sample : field_cases("openapi-diff", 11)) {
    EXPECT_EQ(diff_texts(box, sample).status, sample["breaking"].as_boolean() ? 1 : 0)
        << sample["id"].as_string();
  }
}

TEST(DiffCorpora, OasdiffsLabelsHoldButForTheListedOnes) {
  SEMPROOF_NEEDS_CORPORA();
  // Each case on which the two differ, and why.
  const std::map<std::string_view, std::string_view> differences{
      // Breaking here, and not for oasdiff.
      {"APIGlobalSecurityyAdded", "a caller without credentials is no longer let in"},
      {"APISecurityAdded", "a caller without credentials is no longer let in"},
      {"APISecurityScopeAdded", "a token with only write:pets is no longer let in"},
      {"Breaking_ReqBodyNewRequiredPropertyNew", "the body {} is now refused"},
      {"Breaking_RequiredPropertyWriteOnlyEnabled", "the required `test` is no longer sent"},
      {"Breaking_GeneralizedPattern", "a response's `created` may now hold any text"},
      {"RequestPropertyOneOfAdded", R"({"breed": null} now matches two branches)"},
      {"ResponsePropertyOneOfRemoved", R"({"breed": null} is now a valid response)"},
      {"ResponseDiscriminatorUpdatedCheckMappingChanging", "a response may now say `cats`"},
      // Breaking for oasdiff, and not here.
      {"Breaking_AnyOf", "`required` asks nothing of an array"},
      {"RequestParameterMaxItemsDecreased", "`maxItems` asks nothing of a string"},
      {"RequestParameterMaxDecreased", "`maximum` asks nothing of an array"},
      {"RequestBodyMinContainsIncreased",
       "no array of strings contains an integer, on either side"},
      {"RequestBodyMinContainsDecreased",
       "no array of strings contains an integer, on either side"},
      {"Breaking_RequestPropertyAllOfAdded", "the new part repeats another"},
      {"Breaking_RequestPropertyAllOfRemoved", "the lost part repeated another"},
      {"RequestPropertyAllOfAdded_WithSources_Inline", "it only declares an optional property"},
      {"WebhookOperationChangesDetected", "the API sends a webhook's body, and now always does"},
  };
  const std::vector<Value> samples = json_lines(corpus_path("openapi/cases.jsonl"));
  ASSERT_EQ(samples.size(), 183U);
  EXPECT_LE(differences.size() * 10, samples.size());
  const Sandbox box;
  for (const Value& sample : samples) {
    const std::string_view id = sample["id"].as_string();
    const bool breaking = sample["breaking"].as_boolean() != differences.contains(id.substr(8));
    EXPECT_EQ(diff_texts(box, sample).status, breaking ? 1 : 0) << id;
  }
}

TEST(DiffCorpora, GitHubsApiIsDecidedWhole) {
  SEMPROOF_NEEDS_CORPORA();
  const Outcome outcome =
      diff_corpora("openapi/github-22.0.0.json.gz", "openapi/github-23.0.0.json.gz");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(count(outcome, "operation-removed"), 40);
  EXPECT_EQ(count(outcome, "undecided"), 0);
}

TEST(DiffCorpora, RemovedCodesBreakAndAddedOnesAreMinor) {
  SEMPROOF_NEEDS_CORPORA();
  const Outcome removed = diff_corpora("ledgers/codes-17.0.0.json", "ledgers/codes-17.2.0.json");
  EXPECT_EQ(removed.status, 1);
  EXPECT_EQ(count(removed, "code-removed"), 3);
  for (const char* code :
       {"BATCH_PARTIAL_FAILURE", "BATCH_COMPLETE_FAILURE", "TRANSACTION_FAILED"}) {
    EXPECT_TRUE(removed.says(std::string(code) + " was removed"));
  }
  const Outcome added = diff_corpora("ledgers/codes-17.2.0.json", "ledgers/codes-17.4.0.json");
  EXPECT_EQ(added.status, 0);
  EXPECT_EQ(added.json()["change"]["level"].as_string(), "minor");
}

TEST(DiffCorpora, ExportListsAreCounted) {
  SEMPROOF_NEEDS_CORPORA();
  const Outcome outcome =
      diff_corpora("surfaces/api-surface/17.0.0", "surfaces/api-surface/17.4.0");
  EXPECT_EQ(count(outcome, "name-removed"), 152);
  EXPECT_EQ(count(outcome, "name-added"), 496);
}

}  // namespace
}  // namespace semproof::testing
