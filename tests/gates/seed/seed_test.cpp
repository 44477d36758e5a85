#include <gtest/gtest.h>

#include <sqlite3.h>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

class Seeds : public ::testing::Test {
 protected:
  Seeds() { box.copy_from(source_path("tests/examples/seed-replay")); }

  Outcome check(std::string_view seeds) const {
    return box.report({"seed", "check", box.write("seeds.yaml", seeds), "--objects=objects.yaml"});
  }
  Outcome plan(std::vector<std::string> options) const {
    options.insert(options.begin(), {"seed", "plan", "seeds.yaml", "--objects=objects.yaml"});
    return box.report(options);
  }

  Sandbox box;
};

TEST_F(Seeds, ColumnsAreClosed) {
  const std::string start = "{object: instalment, records: [], columns: {status: ";
  const Value value = check(start + "{applyOn: once}}}").finding("seed-shape");
  EXPECT_EQ(value["code"].as_string(), "invalid_value");
  EXPECT_EQ(value["path"].as_string(), "columns.status.applyOn");
  const Value key = check(start + "{when: create}}}").finding("seed-shape");
  EXPECT_EQ(key["code"].as_string(), "unrecognized_keys");
  EXPECT_EQ(key["path"].as_string(), "columns.status");
}

TEST_F(Seeds, EachFaultHasItsRule) {
  for (const auto& [rest, rule] :
       {std::pair{"rows: []", R"(did you mean \"records)"},
        {"records: [{name: a, colour: red}]", "seed-field"},
        {"records: [], columns: {state: {applyOn: create}}", "seed-field"},
        {"records: [{name: a, amount: many}]", "seed-value"},
        {"records: [{status: open}]", "seed-value"},
        {"records: [{name: a}, {name: a}]", "seed-key"},
        {"records: [{name: a}], externalId: nmae", "seed-key"},
        {"records: [{name: a}], mode: insert", "seed-duplicates"},
        {"records: [], dependsOn: [instalment]", "seed-order"}}) {
    EXPECT_TRUE(check(std::string("{object: instalment, ") + rest + "}").says(rule)) << rest;
  }
}

TEST_F(Seeds, AReferenceMayDangleInOneEnvironmentOnly) {
  box.write("objects.yaml", R"([{name: a, fields: {name: {type: text}}},
    {name: b, fields: {name: {type: text}, a: {type: lookup, reference: a}}}])");
  EXPECT_TRUE(check(R"([{object: a, env: [dev, test], records: [{name: x}]},
    {object: b, records: [{name: y, a: x}]}])")
                  .finding("seed-reference")["message"]
                  .as_string()
                  .find("prod") != std::string::npos);
}

TEST_F(Seeds, ApplyOnCreateKeepsWhatAJobHasMoved) {
  const Outcome revert = plan({"--rows=rows.json"});
  EXPECT_TRUE(ends(revert, 0, {"seed-overwrite", "applyOn: create", "overdue"}));
  EXPECT_EQ(revert.json()["plan"]["summary"]["totalUpdated"].as_integer(), 2);
  box.write("seeds.yaml", box.read("seeds.yaml") + "columns: {status: {applyOn: create}}\n");
  EXPECT_EQ(plan({"--rows=rows.json"}).json()["plan"]["summary"]["totalSkipped"].as_integer(), 2);
  std::string seeds = box.read("seeds.yaml");
  box.write("seeds.yaml", seeds.replace(seeds.find("120"), 3, "150"));
  plan({"--rows=rows.json", "--write-rows=after.json"});
  EXPECT_EQ(to_json(json(box.read("after.json"))["instalment"].items()[0]),
            R"({"id":"i1","name":"March","status":"overdue","amount":150})");
}

TEST_F(Seeds, TheReceiptCapsIdsAndListsOnlyFinishedDatasets) {
  std::string seeds = "object: instalment\nrecords:\n";
  for (int index = 0; index < 201; ++index) {
    seeds += "  - {name: n" + std::to_string(index) + "}\n";
  }
  box.write("seeds.yaml", seeds);
  const Value inserted = plan({}).json()["plan"]["receipt"]["landed"].items()[0]["inserted"];
  EXPECT_EQ(inserted["ids"].items().size(), 200U);
  EXPECT_EQ(inserted["total"].as_integer(), 201);
  EXPECT_TRUE(inserted["truncated"].as_boolean());
  EXPECT_EQ(to_json(plan({"--fail-at=instalment"}).json()["plan"]["receipt"]["landed"]), "[]");
}

TEST_F(Seeds, DatesAreEvaluatedAndOtherExpressionsAreNotGuessed) {
  const std::string start =
      "{object: instalment, records: [{name: a, status: {dialect: cel, source: ";
  box.write("seeds.yaml", start + "'daysAgo(3)'}}]}");
  plan({"--today=2026-03-02", "--write-rows=after.json"});
  EXPECT_NE(box.read("after.json").find("2026-02-27"), std::string::npos);
  box.write("seeds.yaml", start + "'os.user.name'}}]}");
  EXPECT_TRUE(plan({}).says("seed-unevaluated"));
}

TEST_F(Seeds, ADatabaseIsReadAndNeverAltered) {
  sqlite3* database = nullptr;
  ASSERT_EQ(sqlite3_open(box.path("app.sqlite").c_str(), &database), SQLITE_OK);
  const auto execute = [&](const char* sql) {
    EXPECT_EQ(sqlite3_exec(database, sql, nullptr, nullptr, nullptr), SQLITE_OK);
  };
  execute(
      "create table instalment (id, name, status, amount);"
      "insert into instalment values ('i1', 'March', 'partial', 120)");
  const std::string bytes = box.read("app.sqlite");
  EXPECT_EQ(plan({"--rows=app.sqlite"}).json()["plan"]["summary"]["totalSkipped"].as_integer(), 1);
  EXPECT_TRUE(ends(plan({"--rows=app.sqlite", "--write-rows=app.sqlite"}), 2));
  EXPECT_EQ(box.read("app.sqlite"), bytes);
  execute("begin exclusive");
  EXPECT_TRUE(ends(plan({"--rows=app.sqlite"}), 2, {"locked"}));
  execute("drop table instalment; create table other (x); commit");
  EXPECT_TRUE(ends(plan({"--rows=app.sqlite"}), 2, {"app.sqlite"}));
  sqlite3_close(database);
  EXPECT_TRUE(ends(plan({"--rows=missing.sqlite"}), 2));
  EXPECT_FALSE(box.exists("missing.sqlite"));
}

TEST_F(Seeds, ASnapshotNeitherReplacesAnInputNorIsForeign) {
  EXPECT_TRUE(ends(plan({"--write-rows=seeds.yaml"}), 2));
  EXPECT_TRUE(ends(plan({"--rows", box.write("other.json", R"({"instalments": []})")}), 2));
}

TEST_F(Seeds, ADiffGradesEachChange) {
  const std::string seeds = box.read("seeds.yaml");
  for (const auto& [addition, rule] : {std::pair{"  - {name: May}\n", "seed-added"},
                                       {"mode: ignore\n", "seed-changed"},
                                       {"externalId: status\n", "level major"}}) {
    box.write("new.yaml", seeds + addition);
    EXPECT_TRUE(
        ends(box.run_semproof({"diff", "seeds.yaml", "new.yaml", "--allow=major"}), 0, {rule}));
  }
}

TEST_F(Seeds, CheckRunsOnTheSeedsThatAreConfigured) {
  box.write("semproof.yaml", "{version: 1, seeds: {path: seeds.yaml, objects: objects.yaml}}");
  box.fork();
  box.write("seeds.yaml", box.read("seeds.yaml") + "strategy: ignore\n");
  EXPECT_TRUE(ends(box.run_semproof({"check", "--declared=major"}), 1,
                   {"seeds.yaml:5", "mode", "[seed-shape]"}));
}

}  // namespace
}  // namespace semproof::testing
