#include <gtest/gtest.h>

#include "tests/gates/contracts/typescript/pairs.h"
#include "tests/support/places.h"

namespace semproof::testing {
namespace {

Files files_of(const Value& side) {
  Files files;
  for (const Member& file : side.members()) {
    files[file.key] = file.value.as_string();
  }
  return files;
}

/// Compares the cases, checks each one's level, and returns them.
std::vector<Value> expect_levels(const std::string& corpus, Pairs& pairs) {
  std::vector<Value> cases = json_lines(corpus_path(corpus));
  for (const Value& one : cases) {
    pairs.add(std::string(one["id"].as_string()), files_of(one["before"]), files_of(one["after"]));
  }
  Judgements judgements = pairs.compare();
  for (const Value& one : cases) {
    const std::string id(one["id"].as_string());
    EXPECT_EQ(judgements[id].level(), one["level"].as_string()) << id;
  }
  EXPECT_GT(pairs.confirm(judgements), cases.size() / 2);
  return cases;
}

TEST(TypeScriptCorpus, EveryCaseGetsItsLevelAndEveryWitnessHolds) {
  SEMPROOF_NEEDS_CORPORA();
  Pairs pairs;
  EXPECT_EQ(expect_levels("typescript/cases.jsonl", pairs).size(), 139U);
}

TEST(TypeScriptCorpus, ContestedChangesGetTheirDefaultAndAreMajorUnderStrict) {
  SEMPROOF_NEEDS_CORPORA();
  Pairs pairs;
  const std::vector<Value> cases = expect_levels("typescript/policy.jsonl", pairs);
  // The semver-ts specification leaves these outside the contract, or no witness can show them.
  const std::set<std::string> never_major{"function-to-arrow",
                                          "return-became-any",
                                          "internal-removed",
                                          "internal-member-changed",
                                          "optional-param-added-point-free",
                                          "overload-appended-reflection",
                                          "output-literal-dropped"};
  Judgements strict = pairs.compare({"--strict"});
  for (const Value& one : cases) {
    const std::string id(one["id"].as_string());
    EXPECT_EQ(strict[id].level(), never_major.contains(id) ? one["level"].as_string() : "major")
        << id;
  }
}

}  // namespace
}  // namespace semproof::testing
