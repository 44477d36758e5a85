#include <gtest/gtest.h>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

void expect_releases(const std::vector<Value>& samples) {
  const Sandbox box;
  std::vector<std::string> command{"changeset", "lint", "--format=json"};
  for (std::size_t index = 0; index < samples.size(); ++index) {
    command.push_back(std::to_string(10000 + index) + ".md");
    box.write(command.back(), samples[index]["text"].as_string());
  }
  const Value report = box.run_semproof(command).json();
  ASSERT_EQ(report["subjects"].items().size(), samples.size());
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const Value& subject = report["subjects"].items()[index];
    const Value& expected = samples[index]["releases"];
    EXPECT_EQ(subject["valid"].as_boolean(), !expected.is_null()) << abbreviate(samples[index]);
    EXPECT_TRUE(expected.is_null() || subject["releases"] == expected) << to_json(subject);
  }
}

TEST(ChangesetCorpora, RealChangesetsGiveTheirReleases) {
  SEMPROOF_NEEDS_CORPORA();
  const std::vector<Value> samples = json_lines(corpus_path("changesets.jsonl"));
  ASSERT_EQ(samples.size(), 1447U);
  expect_releases(samples);
}

TEST(ChangesetCorpora, FieldCasesAreRight) {
  SEMPROOF_NEEDS_CORPORA();
  expect_releases(field_cases("changeset", 5));
}

}  // namespace
}  // namespace semproof::testing
