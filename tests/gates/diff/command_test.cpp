#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"

namespace semproof {
namespace {

using testing::Outcome;

constexpr std::string_view kTwoModes = R"({"enum": ["merge", "replace"]})";
constexpr std::string_view kOneMode = R"({"enum": ["merge"]})";

class DiffCommand : public ::testing::Test {
 protected:
  Outcome diff(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "diff");
    return box.run_semproof(std::move(arguments));
  }

  testing::Sandbox box;
};

TEST_F(DiffCommand, ANarrowingFailsWithItsWitness) {
  box.write("old.json", kTwoModes);
  box.write("new.json", kOneMode);
  const Outcome outcome = diff({"old.json", "new.json", "--format", "json"});
  EXPECT_EQ(outcome.status, 1);
  const Value report = outcome.json();
  EXPECT_EQ(report["change"], testing::json(R"({"narrows": true, "widens": false,
                                                "breaking": true, "level": "major"})"));
  ASSERT_EQ(report["subjects"].items().size(), 1U);
  EXPECT_EQ(report["subjects"].items()[0]["name"].as_string(), "new.json");
  EXPECT_EQ(report["subjects"].items()[0]["narrow_witness"].as_string(), "replace");
}

TEST_F(DiffCommand, TheRoleAndTheAllowedLevelDecideTheStatus) {
  box.write("two.json", kTwoModes);
  box.write("one.json", kOneMode);
  EXPECT_EQ(diff({"two.json", "one.json", "--allow", "major"}).status, 0);
  EXPECT_EQ(diff({"two.json", "one.json", "--role", "output"}).status, 0);
  EXPECT_EQ(diff({"one.json", "two.json"}).status, 0);
  EXPECT_EQ(diff({"one.json", "two.json", "--allow", "patch"}).status, 1);
  EXPECT_EQ(diff({"one.json", "two.json", "--role", "both"}).status, 1);
  EXPECT_EQ(diff({"one.json", "one.json", "--allow", "none"}).status, 0);
}

TEST_F(DiffCommand, StrictCountsANewlyTypedProperty) {
  box.write("old.json", R"({"type": "object"})");
  box.write("new.json", R"({"type": "object", "properties": {"a": {"type": "string"}}})");
  EXPECT_EQ(diff({"old.json", "new.json"}).status, 0);
  EXPECT_EQ(diff({"old.json", "new.json", "--strict"}).status, 1);
}

TEST_F(DiffCommand, WhatIsUndecidedCountsOnlyIfItCouldChangeTheVerdict) {
  box.write("text.json", R"({"type": "string"})");
  box.write("remote.json", R"({"type": "string", "$ref": "https://x.test/absent.json"})");
  EXPECT_EQ(diff({"text.json", "remote.json"}).status, 3);
  EXPECT_EQ(diff({"text.json", "remote.json", "--allow", "major"}).status, 0);
  EXPECT_EQ(diff({"remote.json", "text.json"}).status, 0);
  EXPECT_EQ(diff({"remote.json", "text.json", "--allow", "patch"}).status, 3);
}

TEST_F(DiffCommand, ReadsPackagesAndCompressedFiles) {
  box.write("old/package/schemas/mode.json", kTwoModes);
  box.write("new/package/schemas/mode.json", kOneMode);
  box.run({"tar", "czf", "old.tgz", "-C", "old", "package"});
  const Value report = diff({"old.tgz", "new/package", "--format", "json"}).json();
  ASSERT_EQ(report["subjects"].items().size(), 1U);
  EXPECT_EQ(report["subjects"].items()[0]["name"].as_string(), "schemas/mode.json");
  EXPECT_EQ(report["verdict"].as_string(), "fail");

  box.run({"gzip", "old/package/schemas/mode.json"});
  EXPECT_EQ(diff({"old/package/schemas/mode.json.gz", "new/package/schemas/mode.json"}).status, 1);
}

TEST_F(DiffCommand, ReadsFilesAndFoldersOfACommitWithTheirReferences) {
  box.write("schemas/job.json", R"({"properties": {"mode": {"$ref": "../shared/mode.json"}}})");
  box.write("shared/mode.json", kTwoModes);
  box.commit();
  EXPECT_EQ(diff({"HEAD:schemas", "schemas", "--allow", "none"}).status, 0);
  box.write("shared/mode.json", kOneMode);
  EXPECT_EQ(diff({"HEAD:schemas", "schemas"}).status, 1);
  EXPECT_EQ(diff({"main:schemas/job.json", "./schemas/job.json"}).status, 1);
  EXPECT_EQ(diff({"HEAD:", "."}).status, 1);
  EXPECT_EQ(diff({"HEAD:schemas", ":schemas"}).status, 0);
}

TEST_F(DiffCommand, WrongOperandsAreRefusedWithTheCause) {
  box.write("schemas/a.json", kOneMode);
  box.write("data.json", R"({"name": "x"})");
  box.write("damaged.tgz", "not an archive");
  box.commit();
  const auto expect_refusal = [&](const std::string& before, const std::string& after,
                                  std::string_view cause) {
    const Outcome outcome = diff({before, after});
    EXPECT_EQ(outcome.status, 2) << before;
    EXPECT_TRUE(outcome.says(cause)) << outcome.err;
  };
  expect_refusal("absent.json", "schemas/a.json", "no such file");
  expect_refusal("nobranch:schemas", "schemas", "nobranch");
  expect_refusal("HEAD:absent", "schemas", "HEAD has no such file");
  expect_refusal("schemas", "schemas/a.json", "one file");
  expect_refusal("data.json", "data.json", "--kind");
  expect_refusal("damaged.tgz", "schemas", "damaged.tgz");
  expect_refusal("https://x.test/a.json", "schemas/a.json", "network");
}

TEST_F(DiffCommand, FoldersWithoutAContractAreNotMeasured) {
  box.write("old/notes.txt", "a");
  box.write("new/notes.txt", "b");
  EXPECT_EQ(diff({"old", "new"}).status, 3);
}

TEST_F(DiffCommand, ABrokenFileStopsTheRunUnlessItIsExcludedOrUnchanged) {
  box.write("all/a.json", kOneMode);
  box.write("all/fixtures/broken.json", "{\n  \"a\": ");
  box.write("old/a.json", kOneMode);
  const Outcome outcome = diff({"old", "all"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(outcome.says("all/fixtures/broken.json:2:")) << outcome.err;
  EXPECT_EQ(diff({"old", "all", "--exclude", "fixtures"}).status, 0);
  EXPECT_TRUE(ends(diff({"all", "all"}), 0, {"broken.json did not change"}));
}

TEST_F(DiffCommand, OneCauseInManyFilesIsOneFindingForAnyNumberOfJobs) {
  for (int i = 0; i < 20; ++i) {
    const std::string name = std::to_string(i) + ".json";
    box.write("old/" + name, R"({"properties": {"mode": {"enum": ["merge", "replace"]}}})");
    box.write("new/" + name, R"({"properties": {"mode": {"enum": ["merge"]}}})");
  }
  const Outcome serial = diff({"old", "new", "--format", "json", "--jobs", "1"});
  EXPECT_EQ(serial.rules().size(), 1U);
  EXPECT_EQ(serial.out, diff({"old", "new", "--format", "json", "--jobs", "7"}).out);
}

TEST_F(DiffCommand, ARealMinorReleaseIsProvenMajor) {
  SEMPROOF_NEEDS_CORPORA();
  const Outcome outcome =
      diff({testing::corpus_path("releases/spec-17.3.0.tgz"),
            testing::corpus_path("releases/spec-17.4.0.tgz"), "--format", "json"});
  EXPECT_EQ(outcome.status, 1);
  const Value report = outcome.json();
  EXPECT_EQ(report["change"]["level"].as_string(), "major");
  const std::vector<std::string> rules = outcome.rules();
  EXPECT_EQ(std::count(rules.begin(), rules.end(), "schema-removed"), 22);
  EXPECT_EQ(std::count(rules.begin(), rules.end(), "schema-added"), 7);

  std::set<std::string_view> names;
  int narrowed_files = 0;
  for (const Value& subject : report["subjects"].items()) {
    const std::string_view name = subject["name"].as_string();
    names.insert(name);
    EXPECT_TRUE(subject["narrows"].is_boolean() && subject["widens"].is_boolean() &&
                subject["breaking"].is_boolean())
        << name;
    narrowed_files +=
        subject.find("narrow_witness") != nullptr && name.find('#') == std::string::npos ? 1 : 0;
  }
  EXPECT_GE(narrowed_files, 67);
  EXPECT_TRUE(names.contains("json-schema/data/Seed.json"));
  EXPECT_TRUE(names.contains("json-schema/objectstack.json#/$defs/data~1Seed"));
  EXPECT_TRUE(outcome.says("\"LICENSE\""));
}

}  // namespace
}  // namespace semproof
