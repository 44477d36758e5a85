#include <gtest/gtest.h>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

std::string entry(const std::string& path, int status, std::string_view body) {
  return R"({"request": {"method": "GET", "url": "http://localhost)" + path +
         R"("}, "response": {"status": )" + std::to_string(status) +
         R"(, "content": {"mimeType": "application/json", "text": )" + quote(body) + "}}}";
}

Outcome compare(const std::string& before, const std::string& after, const std::string& config = "",
                const std::string& option = "--allow=minor") {
  const Sandbox box;
  box.write("semproof.yaml", "version: 1\n" + config);
  return box.report({"behaviour", option,
                     box.write("a.har", R"({"log": {"entries": [)" + before + "]}}"),
                     box.write("b.har", R"({"log": {"entries": [)" + after + "]}}")});
}

std::string rules(std::string_view before, std::string_view after, int status = 200) {
  return join(compare(entry("/a", status, before), entry("/a", status, after)).rules(), " ");
}

TEST(Behaviour, EachDifferenceHasItsRule) {
  EXPECT_EQ(rules(R"({"a": 1})", R"({"a": 2})"), "answer-value");
  EXPECT_EQ(rules(R"({"a": 1})", R"({"a": "1"})"), "field-retyped");
  EXPECT_EQ(rules(R"({"a": []})", R"({"a": null})"), "field-retyped");
  EXPECT_EQ(rules(R"({"a": null})", "{}"), "field-removed");
  EXPECT_EQ(rules(R"({"success": true})", R"({"success": false})"), "now-refused");
  EXPECT_EQ(rules(R"({"code": "A"})", R"({"code": "B"})", 400), "refusal-changed");
  EXPECT_EQ(rules(R"({"message": "No."})", R"({"message": "Sorry."})", 400), "message-reworded");
}

TEST(Behaviour, AMovedSubtreeIsComparedInsideButAMapEntryDoesNotMove) {
  EXPECT_EQ(rules(R"({"record": {"a": 1, "b": 1}})", R"({"data": {"a": 1, "b": 2}})"),
            "field-moved answer-value");
  EXPECT_EQ(rules(R"({"a": {"up": 1}, "b": {"up": 1}, "c": {"up": 1}})",
                  R"({"a": {"up": 1}, "b": {"up": 1}, "d": {"up": 1}})"),
            "field-removed field-added");
}

TEST(Behaviour, IdsAndTimesAreNoiseButTheirAppearanceIsNot) {
  const std::string one =
      R"({"id": "0b8f6d5e-1c1e-4a55-9f0e-0d1c2b3a4f5e", "at": "2026-01-01T10:00:00Z", "uptime": 1})";
  const std::string two =
      R"({"id": "7c9e6679-7425-40de-944b-e07fc1f90ae7", "at": "2026-02-02T11:11:11Z", "uptime": 9})";
  EXPECT_EQ(rules(one, two), "");
  EXPECT_EQ(rules(R"({"id": null, "at": "2026-01-01T10:00:00Z", "uptime": 1})", two),
            "answer-value");
  EXPECT_EQ(rules(R"({"uptime": 1})", R"({"uptime": "1s"})"), "field-retyped");
  EXPECT_TRUE(compare(entry("/a", 200, R"({"load": 1})"), entry("/a", 200, R"({"load": 2})"),
                      "behaviour: {noise: [{pointer: /load}]}")
                  .rules()
                  .empty());
}

TEST(Behaviour, AChangedCodeOrARefusedPartBreaksWhereverItSits) {
  for (const auto& [before, after] :
       {std::pair{R"({"detail": {"code": "A_B"}})", R"({"detail": {"code": "C_D"}})"},
        {R"({"error": "InvalidToken"})", R"({"error": "ExpiredToken"})"},
        {R"({"code": "BAD", "error": {"code": "A_B"}})",
         R"({"code": "WORSE", "error": {"code": "A_B"}})"},
        {R"({"type": "/probs/a"})", R"({"type": "/probs/b"})"}}) {
    EXPECT_EQ(rules(before, after, 400), "refusal-changed") << after;
  }
  EXPECT_EQ(rules(R"([{"success": true}, {"success": true}])",
                  R"([{"success": true}, {"success": false}])"),
            "now-refused");
  EXPECT_EQ(rules(R"({"data": {"success": true}})", R"({"data": {"success": false}})"),
            "now-refused");
}

TEST(Behaviour, WhatOnlyResemblesNoiseOrASecretIsCompared) {
  for (const auto& [before, after] :
       {std::pair{R"({"durationMonths": 12})", R"({"durationMonths": 1})"},
        {R"({"token": "USDC"})", R"({"token": "ETH"})"},
        {R"({"password": "TOO_SHORT"})", R"({"password": "TOO_WEAK"})"}}) {
    EXPECT_EQ(rules(before, after), "answer-value") << after;
  }
}

TEST(Behaviour, ARouteThatWasAskedDifferentlyIsNotMeasured) {
  const std::string same = entry("/a", 200, "{}") + ",";
  EXPECT_TRUE(
      ends(compare(same + entry("/b?t=1", 200, "{}"), same + entry("/b?t=2", 500, "{}")), 3));
}

TEST(Behaviour, OneNewColumnIsOneFindingWhateverTheOrder) {
  const Outcome outcome =
      compare(entry("/a", 200, "{}") + "," + entry("/b", 200, "{}"),
              entry("/b", 200, R"({"x": 1})") + "," + entry("/a", 200, R"({"x": 1})"));
  EXPECT_EQ(outcome.rules().size(), 1U);
  EXPECT_EQ(outcome.finding("field-added")["entries"].items().size(), 2U);
}

TEST(Behaviour, WithoutAPairNothingIsMeasured) {
  EXPECT_TRUE(ends(compare(entry("/a", 200, "{}"), entry("/b", 200, "{}")), 3,
                   {"no exchange has a partner"}));
  EXPECT_TRUE(compare(entry("/a", 200, "{}"), entry("/a", 200, "{}") + "," + entry("/b", 200, "{}"))
                  .says("exchange-unpaired"));
  EXPECT_TRUE(ends(compare("{}", "{}"), 2, {"a.har:1"}));
}

/// The entry with more members before its own.
std::string with(const std::string& members, const std::string& entry) {
  return "{" + members + ", " + entry.substr(1);
}

TEST(Behaviour, OpenedAccessFailsAtAnyLevelUntilItIsWaived) {
  const std::string before = entry("/a", 401, "{}");
  const std::string after = entry("/a", 200, "{}");
  const Outcome outcome = compare(before, after, "", "--allow=major");
  EXPECT_EQ(outcome.status, 1);
  const Sandbox box;
  box.write("a.har", R"({"log": {"entries": [)" + before + "]}}");
  box.write("b.har", R"({"log": {"entries": [)" + after + "]}}");
  const Value finding = box.report({"behaviour", "a.har", "b.har"}).finding("access-opened");
  box.write("semproof.yaml",
            "version: 1\nwaivers: [{reason: The list is public now., fingerprint: " +
                to_json(finding["fingerprint"]) + "}]");
  EXPECT_TRUE(ends(box.run_semproof({"behaviour", "a.har", "b.har"}), 0));
}

TEST(Behaviour, NoChangesetAllowsOpenedAccess) {
  const Sandbox box;
  box.copy_from(source_path("tests/examples/refusal-to-success/base"));
  const auto record = [&](int status) {
    box.write("packages/api/traffic.har",
              R"({"log": {"entries": [)" + entry("/a", status, "{}") + "]}}");
  };
  record(403);
  box.fork();
  record(200);
  box.write(".changeset/open.md", "---\n\"@depot/api\": major\n---\n\nOpen the route.\n");
  const Outcome outcome = box.report({"check"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.finding("access-opened")["severity"].as_string(), "error");
}

TEST(Behaviour, AFindingShowsEachPointerWithBothValuesAndStrictFailsOnIt) {
  const std::string before = entry("/a", 200, R"({"rows": [{"n": 1, "unit": "g"}]})");
  const std::string after = entry("/a", 200, R"({"rows": [{"n": 2, "unit": "kg"}]})");
  const Outcome outcome = compare(before, after);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(
      outcome.finding("answer-value")["message"].as_string(),
      R"(another value: `/rows/0/n` (1 became 2) and `/rows/0/unit` ("g" became "kg"), in GET /a)");
  EXPECT_EQ(outcome.finding("answer-value")["changes"].items().size(), 2U);
  EXPECT_EQ(compare(before, after, "", "--strict").status, 1);
  EXPECT_EQ(compare(before, after, "behaviour: {strict: true}").status, 1);
}

TEST(Behaviour, AnotherToolsCommentPairsNothingByItself) {
  for (const std::string second : {"first", "second"}) {
    const auto two = [&](const std::string& one, const std::string& other) {
      return with(R"("comment": "first")", entry(one, 200, "{}")) + "," +
             with(R"("comment": )" + quote(second), entry(other, 404, "{}"));
    };
    EXPECT_EQ(join(compare(two("/a", "/b"), two("/b", "/a")).rules(), " "),
              "now-accepted now-refused");
  }
}

TEST(Behaviour, AStreamedBodyIsNotMeasured) {
  const auto streamed = [](const std::string& header) {
    return R"({"request": {"method": "GET", "url": "http://localhost/a"}, "response": {"status": 200,
        "content": {"size": 0, "text": null}, "headers": [)" +
           header + "]}}";
  };
  for (const auto& [header, status] :
       {std::pair{R"({"name": "Content-Length", "value": "5000"})", 3},
        {R"({"name": "Transfer-Encoding", "value": "chunked"})", 3},
        {R"({"name": "Content-Length", "value": "0"})", 0}}) {
    EXPECT_EQ(compare(streamed(header), streamed(header)).status, status) << header;
  }
}

TEST(Behaviour, UploadsPairWhateverTheirBoundary) {
  const auto upload = [](const std::string& boundary, int status) {
    return R"({"request": {"method": "POST", "url": "http://localhost/a", "postData": {"text": )" +
           quote("--" + boundary + "\r\n\r\ncrate\r\n--" + boundary + "--\r\n") +
           R"(}}, "response": {"status": )" + std::to_string(status) + "}}";
  };
  EXPECT_EQ(join(compare(upload("one", 201), upload("two", 422)).rules(), " "), "now-refused");
}

TEST(Behaviour, ReportsRedactAForeignRecording) {
  const Outcome outcome =
      compare(entry("/a", 200, R"({"token": "tok-8c1f0a77d2e94b"})"), entry("/a", 200, "{}"));
  EXPECT_TRUE(ends(outcome, 1, {"REDACTED"}));
  EXPECT_FALSE(outcome.says("8c1f0a77"));
}

}  // namespace
}  // namespace semproof::testing
