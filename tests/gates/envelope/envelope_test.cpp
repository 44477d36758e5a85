#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

Outcome judge(std::string_view body, const std::string& profile) {
  const Sandbox box;
  return box.run_semproof({"envelope", box.write("a.json", body), "--profile", profile});
}

/// A HAR of one exchange.
std::string har(std::string_view request, int status, std::string_view response) {
  return R"({"log": {"entries": [{"request": {"method": "POST", "url": "http://localhost/a/batch",
      "postData": {"mimeType": "application/json", "text": )" +
         quote(request) + R"(}}, "response": {"status": )" + std::to_string(status) +
         R"(, "content": {"mimeType": "application/json", "text": )" + quote(response) + "}}}]}}";
}

/// A batch whose rows failed with these codes; "" is a row that succeeded.
Outcome judge_batch(const std::string& options, const std::vector<std::string>& codes) {
  Value rows = Value::array();
  std::size_t failed = 0;
  for (const std::string& code : codes) {
    failed += code.empty() ? 0 : 1;
    rows.push_back(
        json(code.empty()
                 ? R"({"success": true})"
                 : R"({"success": false, "errors": [{"message": "m", "code": ")" + code + "\"}]}"));
  }
  Value body = json(R"({"success": false, "total": 3})");
  body.set("succeeded", count_value(codes.size() - failed)).set("failed", count_value(failed));
  body.set("results", rows);
  const Sandbox box;
  box.write("a.har",
            har(R"({"records": [{}, {}, {}], "options": {)" + options + "}}", 200, to_json(body)));
  return box.run_semproof({"envelope", "a.har"});
}

TEST(Envelope, SuccessAndErrorHaveTheirShapes) {
  EXPECT_TRUE(ends(judge(R"({"success": true, "data": null})", "envelope"), 0));
  for (const char* body : {R"({"success": true})", R"({"success": true, "data": 1, "extra": 1})",
                           R"({"success": false, "error": "text"})"}) {
    EXPECT_TRUE(ends(judge(body, "envelope"), 1, {"envelope-shape"}));
  }
  EXPECT_TRUE(ends(judge(R"({"title": "Gone", "status": 410})", "problem"), 0));
  EXPECT_TRUE(ends(judge(R"({"title": "Gone", "status": "410"})", "problem"), 1));
}

TEST(Envelope, ABatchReportsItsTail) {
  EXPECT_TRUE(ends(judge_batch("", {"", "BAD", "NOT_ATTEMPTED"}), 0));
  EXPECT_TRUE(ends(judge_batch("", {"", "BAD"}), 1, {"succeeded + failed is 2, total is 3"}));
  EXPECT_TRUE(ends(judge_batch("", {"", "BAD", ""}), 1, {"batch-tail"}));
  EXPECT_TRUE(ends(judge_batch(R"("continueOnError": true)", {"", "BAD", ""}), 0));
  EXPECT_TRUE(ends(judge_batch(R"("atomic": true)", {"ROLLED_BACK", "BAD", "NOT_ATTEMPTED"}), 0));
  EXPECT_TRUE(
      ends(judge_batch(R"("atomic": true)", {"", "BAD", "NOT_ATTEMPTED"}), 1, {"batch-atomic"}));
}

TEST(Envelope, ABatchMayLieUnderData) {
  EXPECT_TRUE(ends(
      judge(R"({"success": true, "data": {"success": true, "total": 3, "succeeded": 1, "failed": 0,
      "results": [{"success": true}]}})",
            "envelope"),
      1, {"batch-counters"}));
}

TEST(Envelope, AReceiptsListsAgreeWithItsCounts) {
  const auto receipt = [](const std::string& inserted) {
    return judge(
        R"({"seedApplied": {"success": true, "inserted": 1, "updated": 0, "landed": [{"object": "a",
        "matched": {"ids": [], "total": 0, "truncated": false}, "inserted": )" +
            inserted + "}]}}",
        "receipt");
  };
  EXPECT_TRUE(ends(receipt(R"({"ids": ["x"], "total": 1, "truncated": false})"), 0));
  EXPECT_TRUE(
      ends(receipt(R"({"ids": ["x"], "total": 1, "truncated": true})"), 1, {"receipt-landed"}));
  EXPECT_TRUE(ends(judge(R"({"seedApplied": {"success": true}})", "receipt"), 1));
}

TEST(Envelope, InvariantsOfARouteSeeTheRequestAndTheStatus) {
  const Sandbox box;
  box.write("semproof.yaml", R"(version: 1
envelopes:
  routes:
    - route: POST /*/batch
      profile: none
      invariants: [{rule: 'status != 200 || size(self.ids) == size(request.ids)', message: ids are lost}]
)");
  box.write("a.har", har(R"({"ids": [1, 2]})", 200, R"({"ids": [1]})"));
  EXPECT_TRUE(ends(box.run_semproof({"envelope", "a.har"}), 1, {"ids are lost"}));
  box.write("a.har", har(R"({"ids": [1, 2]})", 200, R"({"ids": [1, 2]})"));
  EXPECT_TRUE(ends(box.run_semproof({"envelope", "a.har"}), 0));
  box.remove("semproof.yaml");
  box.write("a.har", har("{}", 200, R"({"ids": [1,)"));
  EXPECT_TRUE(box.run_semproof({"envelope", "a.har"}).says("response-unreadable"));
}

TEST(Envelope, ABaselineOnlyShrinks) {
  const Sandbox box;
  const std::vector<std::string> command{"envelope", "bodies", "--baseline=known.json"};
  const std::vector<std::string> update{"envelope", "bodies", "--baseline=known.json",
                                        "--update-baseline"};
  box.write("bodies/a.json", R"({"success": true})");
  box.run_semproof(update);
  EXPECT_TRUE(ends(box.run_semproof(command), 0));
  box.write("bodies/b.json", R"({"success": false, "error": 1})");
  EXPECT_TRUE(ends(box.run_semproof(update), 1));
  box.remove("bodies/b.json");
  box.write("bodies/a.json", R"({"success": true, "data": 1})");
  EXPECT_TRUE(ends(box.run_semproof(command), 1, {"baseline-stale"}));
  box.run_semproof(update);
  EXPECT_TRUE(ends(box.run_semproof(command), 0));
}

TEST(Envelope, RealTrafficHasItsKnownFaults) {
  SEMPROOF_NEEDS_CORPORA();
  const Sandbox box;
  const Outcome old = box.report({"envelope", corpus_path("traffic/16.1.0.har")});
  EXPECT_EQ(to_json(old.finding("batch-counters")["entries"]), "[49,50,52,56,57,59]");
  const Outcome now = box.report({"envelope", corpus_path("traffic/17.4.0.har"), "--ledger",
                                  corpus_path("ledgers/codes-17.4.0.json")});
  EXPECT_FALSE(now.says("batch-counters"));
  EXPECT_EQ(std::ranges::count(now.rules(), "code-unregistered"), 1);
  EXPECT_EQ(to_json(now.finding("code-unregistered")["entries"]), "[6]");
}

TEST(Envelope, ADescriptionMayDeclareAnyMediaTypeAndRequireHeaders) {
  const Sandbox box;
  box.write("api.yaml", R"(
openapi: 3.1.0
info: {title: t, version: "1"}
paths:
  /a:
    get:
      responses:
        "200":
          description: ok
          headers: {X-Left: {required: true, schema: {type: integer}}}
          content: {application/json: {schema: {type: object}}, text/csv: {schema: {type: string}}}
        "202": {description: no body}
)");
  const auto rules = [&](int status, const std::string& type, const std::string& body,
                         const std::string& left) {
    box.write("a.har",
              R"({"log": {"entries": [{"request": {"method": "GET", "url": "http://localhost/a"},
        "response": {"status": )" +
                  std::to_string(status) + R"(, "headers": [)" +
                  (left.empty() ? "" : R"({"name": "x-left", "value": )" + quote(left) + "}") +
                  R"(], "content": {"mimeType": )" + quote(type) + R"(, "text": )" + quote(body) +
                  "}}}]}}");
    const Outcome outcome = box.report({"envelope", "a.har", "--profile", "api.yaml"});
    EXPECT_EQ(outcome.status, outcome.rules().empty() ? 0 : 1) << outcome;
    return outcome.rules();
  };
  using Rules = std::vector<std::string>;
  EXPECT_EQ(rules(200, "text/csv", "a,b\n", "3"), Rules());
  EXPECT_EQ(rules(202, "", "", ""), Rules());
  EXPECT_EQ(rules(200, "text/html", "<p>", "3"), Rules{"response-undescribed"});
  EXPECT_EQ(rules(200, "application/json", "{", "3"), Rules{"response-unreadable"});
  EXPECT_EQ(rules(200, "application/json", "{}", ""), Rules{"response-header"});
  EXPECT_EQ(rules(200, "text/csv", "a,b\n", "few"), Rules{"response-header"});
}

}  // namespace
}  // namespace semproof::testing
