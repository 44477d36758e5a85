// `probe` on small servers of the test's own, which are given by URL.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <atomic>
#include <future>

#include "gates/traffic/probing/hosts.h"
#include "ledgers/traffic/exchange.h"
#include "tests/support/loopback.h"
#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

constexpr const char* kSteps =
    "[{name: list, path: /parcels, query: {limit: 5}}, {name: status, path: /status}]";

/// Lists parcels, if no more than `most` are asked for.
Loopback::Handler parcels(std::int64_t most) {
  return [most](const std::string& request) {
    const std::string_view target = words(request)[1];
    const std::size_t at = target.find("limit=");
    const auto limit =
        at == std::string_view::npos ? 1 : parse_integer(target.substr(at + 6)).value_or(-1);
    return limit >= 0 && limit <= most ? http_response(200, "{}")
                                       : http_response(422, R"({"code": "INVALID"})");
  };
}

Outcome probe(const Sandbox& box, const Loopback& before, const Loopback& after,
              const std::vector<std::string>& more = {}) {
  std::vector<std::string> arguments{"probe",      "s.yaml",  "--before",
                                     before.url(), "--after", after.url()};
  append(arguments, more);
  return box.report(arguments);
}

TEST(ProbeByUrl, FindsBothLimitsAndSaysHowItConfirmedThem) {
  const Sandbox box;
  box.write("s.yaml", kSteps);
  const Outcome narrower = probe(box, Loopback(parcels(733)), Loopback(parcels(64)));
  EXPECT_TRUE(
      ends(narrower, 1, {"`limit` took up to 733, and now takes up to 64", "only by repetition"}));
  EXPECT_EQ(narrower.rules(), std::vector<std::string>{"limit-moved"});
  EXPECT_EQ(narrower.finding("limit-moved")["file"].as_string(), "s.yaml");
  EXPECT_TRUE(ends(probe(box, Loopback(parcels(64)), Loopback(parcels(733))), 0, {"limit-moved"}));
  EXPECT_TRUE(
      ends(probe(box, Loopback(parcels(64)), Loopback(parcels(733)), {"--allow=patch"}), 1));
  box.write("semproof.yaml", "{version: 1, rules: {limit-moved: {level: patch}}}");
  EXPECT_TRUE(ends(probe(box, Loopback(parcels(733)), Loopback(parcels(64))), 0));
}

/// The requests that the old server gets, without their Host header.
std::vector<std::string> requests_of(const Sandbox& box,
                                     const std::vector<std::string>& arguments) {
  std::vector<std::string> requests;
  {
    const Loopback before([&](const std::string& request) {
      requests.push_back(request.substr(0, request.find("Host:")) +
                         request.substr(request.find("\r\n\r\n")));
      return http_response(200, "{}");
    });
    EXPECT_TRUE(
        ends(probe(box, before, Loopback([](const auto&) { return http_response(200, "{}"); }),
                   arguments),
             0));
  }
  return requests;
}

TEST(ProbeByUrl, ASeedGivesTheSameRunAndRequestsAreBounded) {
  const Sandbox box;
  box.write("s.yaml", "[{name: make, method: POST, path: /parcels, json: {sku: K-200, grams: 5}}]");
  const std::vector<std::string> first = requests_of(box, {"--requests=200", "--seed=7"});
  EXPECT_GT(first.size(), 150);
  EXPECT_LE(first.size(), 200);
  EXPECT_EQ(first, requests_of(box, {"--requests=200", "--seed=7"}));
  EXPECT_NE(first, requests_of(box, {"--requests=200", "--seed=8"}));
  EXPECT_LE(requests_of(box, {"--requests=10"}).size(), 10);
}

TEST(ProbeByUrl, SendsNothingThatIsExcluded) {
  const Sandbox box;
  box.write("api.yaml", R"({openapi: 3.1.0, info: {title: a, version: "1"},
    paths: {/parcels: {get: {}}, /reset: {post: {}}, /admin/users: {get: {}}}})");
  box.write("s.yaml", "{openapi: api.yaml, exclude: [POST /reset, DELETE /parcels]}");
  const std::vector<std::string> requests = requests_of(box, {"--exclude=/admin/**"});
  EXPECT_TRUE(any_of(requests, [](const auto& each) { return each.starts_with("PUT /parcels "); }));
  for (const std::string& request : requests) {
    EXPECT_FALSE(contains(request, "/reset") || contains(request, "/admin/users") ||
                 request.starts_with("DELETE /parcels"))
        << request;
  }
}

TEST(ProbeByUrl, FollowsNoRedirectAndUsesNoServerOfTheDocument) {
  std::atomic<int> strays = 0;
  const Loopback elsewhere([&](const std::string&) {
    ++strays;
    return http_response(200, "{}");
  });
  const auto redirect = [&](const std::string&) {
    return http_response(302, "{}", "Location: " + elsewhere.url() + "/a\r\n");
  };
  const Sandbox box;
  box.write(
      "api.yaml",
      fmt::format(
          R"({{openapi: 3.1.0, info: {{title: a, version: "1"}}, servers: [{{url: "{}"}}], paths: {{/a: {{get: {{}}}}}}}})",
          elsewhere.url()));
  box.write("s.yaml", "{openapi: api.yaml}");
  EXPECT_TRUE(ends(probe(box, Loopback(redirect), Loopback(redirect)), 0));
  EXPECT_EQ(strays, 0);
}

TEST(ProbeByUrl, TriesWhatOnlyTheOldDocumentAllows) {
  const Sandbox box;
  const auto document = [](const char* pattern) {
    return fmt::format(
        R"({{openapi: 3.1.0, info: {{title: a, version: "1"}}, paths: {{/a: {{post: {{requestBody: {{content: {{application/json:
      {{schema: {{type: object, required: [code], properties: {{code: {{type: string, pattern: "{}"}}}}}}}}}}}}}}}}}}}})",
        pattern);
  };
  box.write("old/api.yaml", document("^(alpha|beta|omega9)$"));
  box.write("new/api.yaml", document("^(alpha|beta)$"));
  box.write("s.yaml", "{openapi: api.yaml, server: {start: 'exec node ../server.mjs'}}");
  box.write("server.mjs", R"js(import {createServer} from "node:http";
    const codes = process.cwd().endsWith("old") ? /"(alpha|beta|omega9)"/ : /"(alpha|beta)"/;
    createServer((request, response) => {
      let text = "";
      request.on("data", (chunk) => text += chunk);
      request.on("end", () => response.writeHead(codes.test(text) ? 204 : 422).end());
    }).listen(process.env.PORT, "127.0.0.1");)js");
  const Outcome outcome = box.report({"probe", "s.yaml", "--before=old", "--after=new"});
  EXPECT_EQ(to_json(outcome.finding("now-refused")["witness"]["steps"].items().back()["json"]),
            R"({"code":"omega9"})");
}

TEST(ProbeByUrl, TakesItsSeedsAndItsLoginFromAHar) {
  const auto api = [](const std::string& token, bool is_open) {
    return [=](const std::string& request) {
      if (request.starts_with("POST /login")) {
        return http_response(contains(request, "open-sesame") ? 200 : 401,
                             R"({"token": ")" + token + "\"}");
      }
      return is_open || contains(request, token) ? http_response(200, "[]")
                                                 : http_response(401, "{}");
    };
  };
  const Sandbox box;
  box.write("steps.yaml",
            "[{name: in, method: POST, path: /login, json: {password: open-sesame}, login: "
            "/token}, {name: list, path: /parcels}]");
  ASSERT_TRUE(ends(box.run_semproof({"record", "steps.yaml", "--url",
                                     Loopback(api("tok-000111", false)).url(), "-o", "seeds.har"}),
                   0));
  const Loopback before(api("tok-222333", false));
  const Loopback after(api("tok-444555", true));
  const Outcome outcome = box.run({build_path("bin/semproof"), "probe", "seeds.har", "--before",
                                   before.url(), "--after", after.url(), "--format=json"},
                                  {}, {"PASSWORD=open-sesame"});
  EXPECT_TRUE(ends(outcome, 1, {"access-opened", "GET /parcels"}));
  EXPECT_FALSE(outcome.says("tok-") || outcome.says("open-sesame"));
}

/// Answers as `parcels` does, until it has had `count` requests.
Loopback::Handler failing_after(int count, const std::function<std::string()>& failure) {
  return [=, sent = 0](const std::string& request) mutable {
    return ++sent > count ? failure() : parcels(64)(request);
  };
}

TEST(ProbeByUrl, AServerThatStopsAnsweringOrLimitsTheRateIsNotMeasured) {
  const Sandbox box;
  box.write("s.yaml", std::string("{timeout: 1, steps: ") + kSteps + "}");
  const Loopback sound(parcels(64));
  const Outcome gone = probe(box, sound, Loopback(failing_after(9, [] { return ""; })));
  EXPECT_TRUE(ends(gone, 3, {"the new build is gone"}));
  EXPECT_EQ(gone.finding("probe-incomplete")["file"].as_string(), "s.yaml");
  EXPECT_TRUE(
      ends(probe(box, sound, Loopback(failing_after(9, [] { return http_response(429, "{}"); }))),
           3, {"limited the rate"}));
  std::promise<void> done;
  const std::shared_future<void> released = done.get_future();
  const Loopback hanging(failing_after(9, [&] {
    released.wait();
    return "";
  }));
  EXPECT_TRUE(ends(probe(box, hanging, sound), 3, {"the old build", "timed out"}));
  done.set_value();
}

TEST(ProbeByUrl, MakesUpEachKindOfCredential) {
  const auto api = [](const char* enough) {
    return [=](const std::string& request) {
      if (request.starts_with("POST /login")) {
        return http_response(200, "{}", "Set-Cookie: sid=s-1234567\r\n");
      }
      const bool is_known = contains(request, "sid=s-1234567") || contains(request, "k-7654321");
      return http_response(is_known || contains(request, enough) ? 200 : 401, "{}");
    };
  };
  const Sandbox box;
  box.write("s.yaml", R"({steps: [{name: a, path: /a}], identities:
    {ann: {method: POST, path: /login, login: true}, bot: {headers: {x-api-key: k-7654321}}}})");
  const Loopback sound(api("k-7654321"));
  EXPECT_TRUE(ends(probe(box, sound, Loopback(api("sid="))), 1, {"with a false `cookie`"}));
  EXPECT_TRUE(ends(probe(box, sound, Loopback(api("x-api-key"))), 1, {"with a false `x-api-key`"}));
}

TEST(ProbeByUrl, FiltersByTheValuesThatRowsHave) {
  const auto api = [](std::int64_t margin) {
    return [=](const std::string& request) {
      const std::string least =
          traffic::header_value(traffic::query_of(std::string(words(request)[1])), "min_grams");
      const bool is_listed = parse_integer(least).value_or(0) <= 737 - margin;
      return http_response(200, is_listed ? R"([{"id": 1, "grams": 737}])" : "[]");
    };
  };
  const Sandbox box;
  box.write("s.yaml", R"([{name: list, path: /parcels, query: {min_grams: 1}},
    {name: weigh, method: PUT, path: /scale, json: {grams: 5}}])");
  EXPECT_TRUE(
      ends(probe(box, Loopback(api(0)), Loopback(api(1))), 1, {"rows-gone", "`min_grams` as 737"}));
}

TEST(ProbeByUrl, AsksForAThingBelowAnotherParent) {
  const auto api = [](bool checks_parent) {
    return [=, serial = 100](const std::string& request) mutable {
      const std::vector<std::string_view> path = words(words(request)[1], "/");
      if (request.starts_with("POST") && !path.empty()) {
        // A file's id is its folder's with a 7 after it.
        return http_response(
            201,
            fmt::format(R"({{"id": {}}})",
                        path.size() == 3 ? parse_integer(path[1]).value_or(0) * 10 + 7 : ++serial));
      }
      const bool is_there = path.size() == 4 && path[3].ends_with('7') &&
                            (!checks_parent || path[3].starts_with(path[1]));
      return http_response(is_there ? 200 : 404, "{}");
    };
  };
  const Sandbox box;
  box.write("s.yaml", R"([{name: folder, method: POST, path: /folders, capture: {folder: /id}},
    {name: file, method: POST, path: "/folders/{{folder}}/files", capture: {file: /id}},
    {name: read, path: "/folders/{{folder}}/files/{{file}}"}])");
  EXPECT_TRUE(probe(box, Loopback(api(true)), Loopback(api(false))).says("below another parent"));
}

TEST(ProbeByUrl, ALoginThatFailsIsNotMeasured) {
  const auto api = [](const std::string& request) {
    return contains(request, "wrong-horse") ? http_response(401, "{}")
                                            : http_response(200, R"({"token": "tok-123456"})");
  };
  const Sandbox box;
  const std::string good =
      "good: {method: POST, path: /login, json: {password: right-horse}, login: /token}";
  const std::string bad =
      "bad: {method: POST, path: /login, json: {password: wrong-horse}, login: /token}";
  for (const std::string& identities : {bad + ", " + good, good + ", " + bad}) {
    box.write("s.yaml", "{identities: {" + identities + "}, steps: [{name: a, path: /a}]}");
    const Outcome outcome = probe(box, Loopback(api), Loopback(api));
    EXPECT_TRUE(ends(outcome, 3, {"the login of `bad` failed"}));
    EXPECT_FALSE(outcome.says("-horse"));
  }
}

TEST(ProbeByUrl, OperationsThatAcceptNothingAreNotCovered) {
  const auto only = [](const char* path) {
    return [=](const std::string& request) {
      return http_response(contains(request.substr(0, 12), path) ? 200 : 422, "{}");
    };
  };
  const Sandbox box;
  box.write(
      "api.yaml",
      R"({openapi: 3.1.0, info: {title: a, version: "1"}, paths: {/a: {get: {}}, /b: {get: {}}}})");
  box.write("s.yaml", "{openapi: api.yaml}");
  const Outcome none = probe(box, Loopback(only("/none")), Loopback(only("/none")));
  EXPECT_TRUE(ends(none, 3));
  EXPECT_EQ(none.finding("operation-uncovered")["file"].as_string(), "s.yaml");
  const Outcome half = probe(box, Loopback(only("/a")), Loopback(only("/a")));
  EXPECT_TRUE(ends(half, 0));
  EXPECT_EQ(to_json(half.json()["not_covered"]), R"(["GET /b"])");
  EXPECT_TRUE(
      ends(probe(box, Loopback(only("/a")), Loopback(only("/a")), {"--require-coverage"}), 3));
}

TEST(ProbeByUrl, ServersThatShareTheirStateAreNotMeasured) {
  std::atomic<std::size_t> rows = 0;
  const auto api = [&](const std::string& request) {
    rows += request.starts_with("POST") ? 1 : 0;
    return http_response(
        200, "[" +
                 join(std::vector<std::string>(request.starts_with("GET") ? rows.load() : 0, "{}"),
                      ",") +
                 "]");
  };
  const Sandbox box;
  box.write("s.yaml", "[{name: list, path: /a}, {name: make, method: POST, path: /a}]");
  EXPECT_TRUE(ends(probe(box, Loopback(api), Loopback(api)), 3, {"share their state"}));
}

TEST(Probe, StopsEveryServerThatItStarted) {
  const Sandbox box;
  box.write("s.yaml", "steps: [{name: a, path: /a}]\nserver:\n  start: echo $$ >> ../pids; exec " +
                          build_path("tests/example-server") + " answer.txt");
  box.write("old/answer.txt", R"({"sku": "K2", "grams": 5})");
  box.write("new/answer.txt", R"({"sku": "K2"})");
  EXPECT_TRUE(ends(box.run_semproof({"probe", "s.yaml", "--before=old", "--after=new"}), 1,
                   {"field-removed", "grams"}));
  EXPECT_GE(split_lines(box.read("pids")).size(), 6);
  EXPECT_TRUE(ends(
      box.run({"sh", "-c", "for pid in $(cat pids); do test ! -e /proc/$pid || exit; done"}), 0));
}

TEST(Probe, BadOperandsAreNamed) {
  const Sandbox box;
  box.write("s.yaml", "{openapi: missing.yaml, server: {start: 'exit 1'}}");
  EXPECT_TRUE(
      ends(box.run_semproof({"probe", "s.yaml", "--before=.", "--after=."}), 2, {"missing.yaml"}));
  box.write("s.yaml", "{steps: [{name: a, path: /a}], server: {start: 'exit 1'}}");
  EXPECT_TRUE(ends(box.run_semproof({"probe", "s.yaml", "--before=nowhere", "--after=."}), 2,
                   {"no folder, git ref or URL"}));
  EXPECT_TRUE(ends(
      box.run_semproof({"probe", "s.yaml", "--before=.", "--after=.", "--write-scenario=s.yaml"}),
      2));
}

// The check reads only text, and these tests call nothing that could send.
TEST(Hosts, OnlyLoopbackAndWhatIsAllowedPass) {
  for (const char* url : {"http://localhost:3000", "http://127.0.0.1/api", "https://127.9.8.7:1",
                          "http://[::1]:80", "HTTP://LocalHost"}) {
    EXPECT_NO_THROW(probing::require_allowed_host(url, {})) << url;
  }
  for (const char* url :
       {"http://api.example.invalid", "http://192.0.2.1", "http://127.0.0.1.example.invalid",
        "http://localhost.example.invalid", "http://127.0.0.1@example.invalid",
        "http://localhost:1@example.invalid", "http://[2001:db8::1]", "http://128.0.0.1",
        "ftp://localhost", "http://"}) {
    EXPECT_THROW(probing::require_allowed_host(url, {"other.invalid"}), InputError) << url;
  }
  EXPECT_NO_THROW(
      probing::require_allowed_host("http://Staging.invalid:8080/v1", {"staging.invalid"}));
}

TEST(Hosts, TheCommandChecksThemEvenWhenItSendsNothing) {
  const Sandbox box;
  box.write("s.yaml", kSteps);
  std::vector<std::string> arguments{"probe", "s.yaml", "--dry-run", "--before=http://localhost:1",
                                     "--after=http://staging.invalid"};
  EXPECT_TRUE(
      ends(box.run_semproof(arguments), 2, {"not loopback", "--allow-host staging.invalid"}));
  arguments.emplace_back("--allow-host=staging.invalid");
  EXPECT_TRUE(ends(box.run_semproof(arguments), 0));
}

}  // namespace
}  // namespace semproof::testing
