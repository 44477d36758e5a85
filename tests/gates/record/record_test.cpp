#include <gtest/gtest.h>

#include <future>

#include "tests/support/loopback.h"
#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

constexpr const char* kToken = "tok-8c1f0a77d2e94b";

std::string api(const std::string& request) {
  if (request.starts_with("POST /login")) {
    return http_response(contains(request, "hunter2-hunter2") ? 200 : 401,
                         std::string(R"({"token": ")") + kToken + "\"}",
                         "Set-Cookie: sid=cookie-5e5510a1\r\n");
  }
  if (!contains(request, kToken) && !contains(request, "sid=cookie-5e5510a1")) {
    return http_response(401, "{}");
  }
  if (request.starts_with("POST /parcels")) {
    return http_response(302, std::string(R"({"id": 41, "echo": "by )") + kToken + "\"}",
                         "Location: /next\r\n");
  }
  return http_response(
      request.starts_with("GET /parcels/41 ") || request.starts_with("GET /next ") ? 200 : 404,
      "{}");
}

std::string statuses(const Sandbox& box) {
  const Value har = json(box.read("out.har"));
  std::string text;
  for (const Value& entry : har["log"]["entries"].items()) {
    text += to_json(entry["response"]["status"]) + " ";
  }
  return text;
}

Outcome record(const Sandbox& box, const std::string& url, const std::string& scenario = "s.yaml") {
  return box.run({build_path("bin/semproof"), "record", scenario, "--url", url, "-o", "out.har",
                  "--timeout=20"},
                 {}, {"PASSWORD=hunter2-hunter2"});
}

TEST(Record, CapturesLogsInAndRedactsSecretsWhereverTheyReappear) {
  const Loopback server(api);
  const Sandbox box;
  box.write("s.yaml", R"(steps:
  - {name: login, method: POST, path: /login, json: {password: "{{PASSWORD}}"}, login: /token}
  - {name: create, method: POST, path: /parcels, capture: {id: /id, next: {header: location}}}
  - {name: get, path: "/parcels/{{id}}"}
  - {name: cookie, path: "/parcels/{{id}}", auth: cookie}
  - {name: anonymous, path: "/parcels/{{id}}", auth: none}
)");
  ASSERT_TRUE(ends(record(box, server.url()), 0));
  EXPECT_EQ(statuses(box), "200 302 200 200 401 ");
  for (const char* secret : {kToken, "hunter2", "cookie-5e5510a1"}) {
    EXPECT_FALSE(contains(box.read("out.har"), secret)) << secret;
  }
  EXPECT_TRUE(ends(
      box.run_semproof({"validate", "out.har", "-s", source_path("schemas/recording.schema.json")}),
      0));
}

TEST(Record, RedactsShortNumericAndReEncodedSecrets) {
  const Loopback server([](const std::string&) {
    return http_response(
        302, R"({"token": "tok/abc+123456", "page": "tok%2fabc%2b123456", "otp_token": 99887766,
        "refresh_tokens": ["RT-0042-77"]})",
        "Location: /back#access_token=FRAGMENT-1\r\n");
  });
  const Sandbox box;
  box.write("s.yaml", R"({variables: {pin: "x471"}, secrets: [pin],
    steps: [{name: a, method: POST, path: "/a?password=abc12", json: {code: "{{pin}}"}}]})");
  ASSERT_TRUE(ends(record(box, server.url()), 0));
  for (const char* secret : {"x471", "abc12", "abc%2b", "99887766", "RT-0042", "FRAGMENT"}) {
    EXPECT_FALSE(contains(box.read("out.har"), secret)) << secret;
  }
  EXPECT_TRUE(
      ends(box.run_semproof({"record", "s.yaml", "--url", server.url(), "-o", "s.yaml"}), 2));
}

TEST(Record, AReplayBelowABasePathDoesNotRepeatIt) {
  const Loopback server([](const std::string& request) {
    return http_response(request.starts_with("GET /api/a ") ? 200 : 404, "{}");
  });
  const Sandbox box;
  box.write("s.yaml", "[{name: a, path: /a}]");
  record(box, server.url() + "/api");
  record(box, server.url() + "/api", box.write("old.har", box.read("out.har")));
  EXPECT_EQ(statuses(box), "200 ");
}

TEST(Record, ReplaysAHarToTheGivenUrlOnly) {
  const Sandbox box;
  box.write("s.yaml", "[{name: a, path: /a}]");
  const Loopback first([](const std::string&) { return http_response(200, "{}"); });
  const Loopback second([](const std::string&) { return http_response(410, "{}"); });
  record(box, first.url());
  box.write("old.har", box.read("out.har"));
  ASSERT_TRUE(ends(record(box, second.url(), "old.har"), 0));
  EXPECT_EQ(statuses(box), "410 ");
}

/// A HAR entry for a server that is gone. The headers are JSON objects, separated by commas.
std::string entry(const std::string& line, const std::string& answer,
                  const std::string& request_headers = "", const std::string& headers = "",
                  const std::string& body = "") {
  const std::size_t space = line.find(' ');
  return R"({"request": {"method": )" + quote(line.substr(0, space)) +
         R"(, "url": "http://127.0.0.1:1)" + line.substr(space + 1) + R"(", "headers": [)" +
         request_headers + R"(], "postData": {"mimeType": "application/json", "text": )" +
         quote(body) + R"(}}, "response": {"status": 200, "headers": [)" + headers +
         R"(], "content": {"mimeType": "application/json", "text": )" + quote(answer) + "}}}";
}

/// What a server that gives these answers in turn is asked, when the entries are replayed.
std::vector<std::string> replayed(const std::vector<std::string>& entries,
                                  const std::vector<std::string>& answers) {
  std::vector<std::string> requests;
  {
    const Loopback server([&](const std::string& request) {
      requests.push_back(request);
      return requests.size() <= answers.size() ? answers[requests.size() - 1]
                                               : http_response(200, "{}");
    });
    const Sandbox box;
    box.write("old.har", R"({"log": {"entries": [)" + join(entries, ",") + "]}}");
    EXPECT_TRUE(ends(record(box, server.url(), "old.har"), 0));
  }
  requests.resize(entries.size());
  return requests;
}

TEST(Record, AReplaySendsEveryPieceOfASplitCookieHeader) {
  const std::string cookies =
      R"({"name": "cookie", "value": "sid=1"}, {"name": "cookie", "value": "theme=dark"})";
  const auto requests = replayed({entry("GET /a", "{}", cookies), entry("GET /b", "{}", cookies)},
                                 {http_response(200, "{}", "Set-Cookie: sid=2\r\n")});
  EXPECT_TRUE(contains(requests[0], "cookie: sid=1; theme=dark\r\n")) << requests[0];
  EXPECT_TRUE(contains(requests[1], "cookie: sid=2; theme=dark\r\n")) << requests[1];
}

TEST(Record, AReplayRebindsTheIdsCursorsAndTagsThatEarlierAnswersGave) {
  const auto requests = replayed(
      {entry("POST /customers", R"({"id": 1})"),
       entry("POST /orders", R"({"id": 1})", "", R"({"name": "etag", "value": "\"v1\""})",
             R"({"customerId": 1, "quantity": 1})"),
       entry("PUT /orders/1?limit=1", R"({"next": "b2Zm/c2V0=="})",
             R"({"name": "if-match", "value": "\"v1\""})"),
       entry("GET /orders?cursor=b2Zm%2Fc2V0%3D%3D&customer_id=1", "{}", "",
             R"({"name": "link", "value": "</orders?after=k3>; rel=next"})"),
       entry("POST /jobs?after=k3", "{}", "", R"({"name": "location", "value": "/jobs/j4"})"),
       entry("GET /jobs/j4", "{}", "", "", R"({"text": "{{HOME}}"})")},
      {http_response(200, R"({"id": 7})"), http_response(200, R"({"id": 9})", "ETag: \"v5\"\r\n"),
       http_response(200, R"({"next": "bmV3+dw=="})"),
       http_response(200, "{}",
                     "Link: </orders?after=a0>; rel=prev, </orders?after=z8>; rel=next\r\n"),
       http_response(200, "{}", "Location: /jobs/j6\r\n")});
  EXPECT_TRUE(requests[1].ends_with(R"({"customerId":7,"quantity":1})")) << requests[1];
  EXPECT_TRUE(requests[2].starts_with("PUT /orders/9?limit=1 ")) << requests[2];
  EXPECT_TRUE(contains(requests[2], "if-match: \"v5\"")) << requests[2];
  EXPECT_TRUE(requests[3].starts_with("GET /orders?cursor=bmV3%2Bdw%3D%3D&customer_id=7 "))
      << requests[3];
  EXPECT_TRUE(requests[4].starts_with("POST /jobs?after=z8 ")) << requests[4];
  EXPECT_TRUE(requests[5].starts_with("GET /jobs/j6 ")) << requests[5];
  EXPECT_TRUE(requests[5].ends_with(R"({"text":"{{HOME}}"})")) << requests[5];
}

TEST(Record, EachIdentityKeepsItsOwnCredentials) {
  const Loopback server([](const std::string& request) {
    if (request.starts_with("POST /login")) {
      return contains(request, "ann") ? http_response(200, R"({"token": "token-of-1"})")
                                      : http_response(200, "{}", "Set-Cookie: sid=cookie-of-2\r\n");
    }
    const int seen = (contains(request, "token-of-1") ? 1 : 0) +
                     (contains(request, "cookie-of-2") ? 2 : 0) +
                     (contains(request, "key-of-4") ? 4 : 0);
    return http_response(220 + seen, "{}");
  });
  const Sandbox box;
  const std::string scenario = R"(identities:
  ann: {method: POST, path: /login, json: {user: ann}, login: /token}
  bob: {method: POST, path: /login, json: {user: bob}, login: true}
  robot: {headers: {x-api-key: key-of-4}}
steps:
  - {name: a, path: /me}
  - {name: b, path: /me, as: bob}
  - {name: c, path: /me, as: robot}
  - {name: d, path: /me, as: ann}
  - {name: e, path: /me, as: robot, auth: none}
)";
  box.write("s.yaml", scenario);
  ASSERT_TRUE(ends(record(box, server.url()), 0));
  EXPECT_EQ(statuses(box), "200 200 221 222 224 221 220 ");
  box.write("s.yaml", scenario + "  - {name: f, path: /me, as: eve}");
  EXPECT_TRUE(ends(record(box, server.url()), 2, {"s.yaml:11", "nobody is called \"eve\""}));
}

TEST(Record, ARefusedConnectionAndATimeoutAreNotMeasured) {
  const Sandbox box;
  box.write("s.yaml", "{timeout: 0.05, steps: [{name: a, path: /a}]}");
  std::string url;
  {
    std::promise<void> done;
    const Loopback slow([&](const std::string&) {
      done.get_future().wait();
      return std::string();
    });
    url = slow.url();
    EXPECT_TRUE(ends(box.run_semproof({"record", "s.yaml", "--url", url, "-o", "out.har"}), 3,
                     {"timed out"}));
    done.set_value();
  }
  EXPECT_TRUE(ends(record(box, url), 3, {"refused"}));
}

TEST(Record, AServerThatDoesNotStartShowsItsLog) {
  const Sandbox box;
  box.write(
      "s.yaml",
      "{server: {start: 'echo no database for $PASSWORD; exit 4'}, steps: [{name: a, path: /a}]}");
  EXPECT_TRUE(ends(box.run({build_path("bin/semproof"), "record", "s.yaml", "-o", "out.har"}, {},
                           {"PASSWORD=hunter2-hunter2"}),
                   3, {"no database for REDACTED"}));
  EXPECT_FALSE(box.exists("out.har"));
}

TEST(Record, CheckRunsAScenarioOnBothSidesAndStopsTheServers) {
  const Sandbox box;
  const Sandbox pids;
  box.write("package.json", R"({"name": "api", "version": "1.0.0"})");
  box.write("semproof.yaml", "{version: 1, contracts: [{scenario: s.yaml}]}");
  box.write("s.yaml", "steps: [{name: a, path: /a}]\nserver:\n  start: echo $$ >> " +
                          pids.path("all") + "; exec " + build_path("tests/example-server") +
                          " answer.txt");
  box.write("answer.txt", R"({"sku": "K2", "grams": 5})");
  box.fork();
  box.write("answer.txt", R"({"sku": "K2"})");
  EXPECT_TRUE(ends(box.run_semproof({"check", "--declared=minor"}), 1, {"field-removed", "grams"}));
  EXPECT_TRUE(ends(
      pids.run({"sh", "-c", "for pid in $(cat all); do test ! -e /proc/$pid || exit; done"}), 0));
  EXPECT_TRUE(ends(box.run_semproof({"check", "--declared=minor", "--no-exec"}), 3));
}

}  // namespace
}  // namespace semproof::testing
