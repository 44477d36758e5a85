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
