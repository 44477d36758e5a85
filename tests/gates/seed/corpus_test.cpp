#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

/// Plans the sandbox's seeds.json on its rows.json, which it then rewrites.
Outcome load(const Sandbox& box, const Value& config, std::string_view env) {
  std::vector<std::string> command{"seed",          "plan",
                                   "seeds.json",    "--objects=objects.json",
                                   "--format=json", "--rows=rows.json",
                                   "--env",         std::string(env),
                                   "--today",       "2026-01-15"};
  command.emplace_back(config["dryRun"].as_boolean() ? "--dry-run" : "--write-rows=rows.json");
  if (config["multiPass"] == Value::boolean(false)) {
    command.emplace_back("--single-pass");
  }
  return box.run_semproof(command);
}

/// Every field of `expected` is in `actual`, which may have more.
bool agrees(const Value& expected, const Value& actual) {
  if (expected.is_object()) {
    return std::ranges::all_of(expected.members(), [&](const Member& member) {
      return agrees(member.value, actual[member.key]);
    });
  }
  return expected.is_array() ? std::ranges::equal(expected.items(), actual.items(), agrees)
                             : expected == actual;
}

bool matches(const Outcome& outcome, const Value& expected, std::string_view order) {
  const Value plan = outcome.json()["plan"];
  return expected["success"] == plan["success"] && expected[order] == plan["insertOrder"] &&
         agrees(expected["results"], plan["results"]) &&
         agrees(expected["summary"], plan["summary"]);
}

void prepare(const Sandbox& box, const Value& sample, std::string_view rows) {
  box.write("seeds.json", to_json(sample["seeds"]));
  box.write("objects.json", to_json(sample["objects"]));
  box.write("rows.json", to_json(sample[rows]));
}

void prepare_app(const Sandbox& box, const std::string& app) {
  box.write("seeds.json", slurp(corpus_path("seeds/" + app + ".seeds.json")));
  box.write("objects.json", slurp(corpus_path("seeds/" + app + ".objects.json")));
  box.write("rows.json", "{}");
}

TEST(SeedCorpora, PlansMatchTheRealEngine) {
  SEMPROOF_NEEDS_CORPORA();
  const std::vector<Value> samples = json_lines(corpus_path("seeds/real-engine-cases.jsonl"));
  ASSERT_EQ(samples.size(), 29U);
  for (const Value& sample : samples) {
    const Sandbox box;
    prepare(box, sample, "existing_rows");
    const Outcome outcome = load(box, sample["config"], sample["env"].as_string());
    if (sample.find("rejected") != nullptr) {
      EXPECT_EQ(outcome.status, 1);
      EXPECT_TRUE(outcome.says("unrecognized_keys"));
    } else {
      EXPECT_TRUE(matches(outcome, sample, "insert_order")) << sample["id"].as_string();
    }
  }
}

TEST(SeedCorpora, PlansMatchTheLoaderOverAMockStore) {
  SEMPROOF_NEEDS_CORPORA();
  const std::vector<Value> samples = json_lines(corpus_path("seeds/mock-store-cases.jsonl"));
  ASSERT_EQ(samples.size(), 19U);
  for (const Value& sample : samples) {
    const Sandbox box;
    prepare(box, sample, "existingRows");
    for (const char* run : {"first", "replay"}) {
      EXPECT_TRUE(matches(load(box, sample["config"], sample["config"]["env"].as_string()),
                          sample[run], "insertOrder"))
          << sample["name"].as_string() << " " << run;
    }
  }
}

TEST(SeedCorpora, PlansMatchThreeRealApps) {
  SEMPROOF_NEEDS_CORPORA();
  for (const std::string app : {"crm", "todo", "showcase"}) {
    const Sandbox box;
    prepare_app(box, app);
    const Value expected = json(slurp(corpus_path("seeds/" + app + ".expected.json")));
    for (const char* run : {"first", "replay"}) {
      EXPECT_TRUE(matches(load(box, {}, "dev"), expected[run], "insertOrder")) << app << " " << run;
    }
  }
}

TEST(SeedCorpora, TheReseedVerdictTellsAReplayFromNothingToLoad) {
  SEMPROOF_NEEDS_CORPORA();
  const Sandbox box;
  prepare_app(box, "crm");
  EXPECT_EQ(load(box, {}, "dev").json()["plan"]["summary"]["totalInserted"].as_integer(), 28);
  const Value replay = load(box, {}, "dev").json()["plan"];
  EXPECT_EQ(replay["summary"]["totalSkipped"].as_integer(), 28);
  EXPECT_EQ(replay["reseed"]["status"].as_integer(), 200);

  Value scoped = json(box.read("seeds.json"));
  for (Value& dataset : scoped.mutable_items()) {
    dataset.set("env", json(R"(["prod"])"));
  }
  box.write("seeds.json", to_json(scoped));
  EXPECT_EQ(to_json(load(box, {}, "dev").json()["plan"]["reseed"]),
            R"({"status":422,"code":"RESEED_NO_ROWS"})");
  box.write("seeds.json", "[]");
  EXPECT_EQ(to_json(load(box, {}, "dev").json()["plan"]["reseed"]),
            R"({"status":400,"code":"RESEED_SKIPPED"})");
}

}  // namespace
}  // namespace semproof::testing
