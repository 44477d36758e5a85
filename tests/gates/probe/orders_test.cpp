// `probe` on the orders service, given only its document and its logins.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

std::string start_command() {
  return "exec " + build_path("tests/orders-server") + " $(cat changes)";
}

/// Two builds in `old` and `new`. `shared` are the changes that both have.
void set_up_builds(const Sandbox& box, const std::string& changes, const std::string& shared = "") {
  for (const std::string side : {"old/", "new/"}) {
    for (const std::string file : {"openapi.yaml", "probe.yaml"}) {
      box.write(side + file, replace_all(slurp(source_path("tests/examples/orders/" + file)),
                                         "exec node server.mjs", start_command()));
    }
    box.write(side + "changes", shared + " " + (side == "new/" ? changes : ""));
  }
}

Outcome probe(const Sandbox& box, const std::vector<std::string>& more = {}) {
  std::vector<std::string> arguments{"probe", "new/probe.yaml", "--before=old", "--after=new"};
  append(arguments, more);
  return box.report(arguments);
}

/// A line for each finding, for a failed expectation.
std::string listed(const Outcome& outcome) {
  const Value report = outcome.json();
  return join(mapped(report["findings"].items(),
                     [](const Value& each) {
                       return fmt::format("{} ({} steps): {}", each["rule"].as_string(),
                                          each["witness"]["steps"].items().size(),
                                          each["message"].as_string());
                     }),
              "\n");
}

struct Planted {
  const char* change;
  const char* rule;
  const char* words;  ///< In the message.
  bool breaks = true;
};

const std::vector<Planted> kPlanted{
    {"read-leaks", "access-opened", "GET /orders/{orderId}"},
    {"descending-ignored", "rows-reordered", "GET /orders"},
    {"key-ignored", "write-repeated", "POST /orders"},
    {"paid-is-frozen", "now-refused", "PATCH /orders/{orderId}"},
    {"batch-limit", "limit-moved", "took up to 50 items, and now takes up to 25 items"},
    {"list-leaks", "access-opened", "GET /orders"},
    {"export-open", "access-opened", "GET /orders/export"},
    {"viewer-deletes", "access-opened", "DELETE /orders/{orderId}"},
    {"logout-ignored", "access-opened", "logout"},
    {"deleted-readable", "deleted-readable", "GET /orders/{orderId}"},
    {"deleted-listed", "deleted-readable", "GET /orders"},
    {"foreign-customer", "access-opened", "POST /orders"},
    {"email-across-tenants", "now-refused", "again, as `gus`"},
    {"email-stays-taken", "now-refused", "again, after DELETE"},
    {"twenty-refused", "now-refused", "`quantity` as 20"},
    {"note-in-bytes", "now-refused", "`note` with 280 characters"},
    {"viewer-cannot-export", "now-refused", "GET /orders/export"},
    {"quantity-limit", "limit-moved", "`quantity` took up to 1000, and now takes up to 500"},
    {"note-limit", "limit-moved", "up to 280 characters, and now takes up to 140"},
    {"tag-limit", "limit-moved", "up to 8 items, and now takes up to 5"},
    {"page-limit", "limit-moved", "`limit` took up to 100, and now takes up to 50"},
    {"longer-names", "limit-moved", "at least 1 character, and now takes at least 3"},
    {"zero-quantity", "limit-moved", "at least 1, and now takes at least 0", false},
    {"null-note-refused", "now-refused", "`note` as null"},
    {"unknown-refused", "now-refused", "unknown member"},
    {"sku-case", "now-refused", "`sku`"},
    {"priority-required", "now-refused", "POST /orders"},
    {"express-refused", "now-refused", "express"},
    {"plus-refused", "now-refused", "`email`"},
    {"customer-in-use", "now-refused", "DELETE /customers/{customerId}"},
    {"ships-unpaid", "now-accepted", "/ship", false},
    {"email-twice", "write-repeated", "POST /customers"},
    {"invalid-is-400", "refusal-changed", "422"},
    {"not-found-code", "refusal-changed", "MISSING"},
    {"malformed-is-500", "refusal-changed", "500"},
    {"tags-gone", "field-removed", "tags"},
    {"total-as-text", "field-retyped", "total"},
    {"time-as-number", "field-retyped", "createdAt"},
    {"status-undocumented", "answer-nonconforming", "status"},
    {"currency-added", "field-added", "currency", false},
    {"column-gone", "field-removed", "status"},
    {"export-unquoted", "", "GET /orders/export"},
    {"location-gone", "header-changed", "location"},
    {"etag-gone", "header-changed", "etag"},
    {"newest-first", "rows-reordered", "GET /orders"},
    {"page-skips-a-row", "rows-gone", "GET /orders"},
    {"search-minds-case", "rows-gone", "GET /customers"},
    {"smaller-page", "rows-gone", "GET /orders"},
    {"filter-ignored", "", "GET /orders", false},
    {"batch-not-atomic", "", "GET /orders", false},
    {"patch-clears-note", "", "note"},
    {"name-untrimmed", "answer-value", "name", false},
    {"discount-later", "answer-value", "total", false},
};

class PlantedChange : public ::testing::TestWithParam<Planted> {};

TEST_P(PlantedChange, IsFoundWithAShortWitness) {
  const Planted& planted = GetParam();
  const Sandbox box;
  set_up_builds(box, planted.change);
  const Outcome outcome = probe(box);
  const Value report = outcome.json();
  EXPECT_TRUE(any_of(report["findings"].items(), [&](const Value& finding) {
    const std::size_t steps = finding["witness"]["steps"].items().size();
    return contains(finding["rule"].as_string(), planted.rule) &&
           contains(finding["message"].as_string(), planted.words) && steps >= 1 && steps <= 5;
  })) << listed(outcome);
  EXPECT_EQ(outcome.status, planted.breaks ? 1 : 0) << listed(outcome) << outcome.err;
}

std::string name_of(const ::testing::TestParamInfo<Planted>& each) {
  return replace_all(each.param.change, "-", "_");
}

INSTANTIATE_TEST_SUITE_P(Orders, PlantedChange, ::testing::ValuesIn(kPlanted), name_of);

class EqualBuilds : public ::testing::TestWithParam<int> {};

TEST_P(EqualBuilds, GiveNoFindingWithRandomIdsAndUnsortedRows) {
  const Sandbox box;
  set_up_builds(box, "", "random-ids");
  const Outcome outcome = probe(box, {"--seed", std::to_string(GetParam()), "--require-coverage"});
  EXPECT_EQ(listed(outcome), "");
  EXPECT_TRUE(ends(outcome, 0));
}

INSTANTIATE_TEST_SUITE_P(Seeds, EqualBuilds, ::testing::Range(1, 21));

TEST(Probe, GivesOneFindingForWhatManyRoutesShare) {
  const Sandbox box;
  set_up_builds(box, "unknown-refused soft-deleted");
  const Outcome outcome = probe(box);
  const std::vector<std::string> rules = outcome.rules();
  EXPECT_EQ(std::count(rules.begin(), rules.end(), "now-refused"), 1) << listed(outcome);
  // One for reading what is deleted, and one for writing to it.
  EXPECT_EQ(std::count(rules.begin(), rules.end(), "deleted-readable"), 2) << listed(outcome);
}

TEST(Probe, WritesWitnessesWithoutSecretsThatRecordReplays) {
  const Sandbox box;
  set_up_builds(box, "read-leaks");
  const Outcome outcome = probe(box, {"--requests=300", "--write-scenario=new/found.yaml"});
  ASSERT_TRUE(ends(outcome, 1));
  EXPECT_LE(outcome.json()["requests"].as_integer(), 300);
  const Value witness = outcome.finding("access-opened")["witness"];
  EXPECT_EQ(witness["before"]["status"].as_integer(), 404);
  EXPECT_EQ(witness["after"]["status"].as_integer(), 200);
  for (const char* secret : {"ada-knows-best", "gus-next-door"}) {
    EXPECT_FALSE(contains(outcome.out + outcome.err + box.read("new/found.yaml"), secret));
  }
  box.write("old/found.yaml", box.read("new/found.yaml"));
  for (const std::string side : {"old", "new"}) {
    ASSERT_TRUE(ends(box.run_semproof({"record", side + "/found.yaml", "-o", side + ".har"}), 0));
  }
  EXPECT_TRUE(ends(box.run_semproof({"behaviour", "old.har", "new.har"}), 1, {"access-opened"}));
}

TEST(Probe, NeedsNoDocumentWhereItHasAFewSteps) {
  const Sandbox box;
  set_up_builds(box, "note-limit");
  box.write("new/probe.yaml", "server: {start: " + start_command() + R"(}
steps:
  - {name: login, method: POST, path: /login, json: {user: ada, password: ada-knows-best}, login: /token}
  - {name: create, method: POST, path: /orders, json: {sku: BOLT-10, quantity: 2}, capture: {id: /id}}
  - {name: change, method: PATCH, path: "/orders/{{id}}", json: {note: ring twice}}
)");
  const Value finding = probe(box).finding("limit-moved");
  EXPECT_EQ(to_json(finding["limit"]),
            R"({"field":"note","side":"most","before":280,"after":140})");
  EXPECT_EQ(finding["witness"]["steps"].items().size(), 3);
}

TEST(Probe, ComparesGitRefsAndRunsInsideCheck) {
  const Sandbox box;
  set_up_builds(box, "");
  box.write("package.json", R"({"name": "orders", "version": "1.0.0"})");
  box.write("semproof.yaml",
            "{version: 1, contracts: [{scenario: new/probe.yaml, probe: {requests: 600}}]}");
  box.fork();
  box.write("new/changes", "export-open");
  EXPECT_TRUE(ends(box.run_semproof({"check", "--declared=major"}), 1,
                   {"access-opened", "new/openapi.yaml:"}));
  EXPECT_TRUE(ends(box.run_semproof({"check", "--declared=minor", "--no-exec"}), 3, {"--no-exec"}));
  EXPECT_TRUE(ends(
      box.run_semproof({"probe", "new/probe.yaml", "--before=main", "--after=.", "--requests=600"}),
      1, {"access-opened", "\nnew/openapi.yaml:"}));
}

}  // namespace
}  // namespace semproof::testing
