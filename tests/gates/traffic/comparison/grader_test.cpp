#include "gates/traffic/comparison/grader.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "ledgers/traffic/moments.h"
#include "validator/base/date.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/reader.h"

namespace semproof::traffic {
namespace {

/// 2026-01-31T09:00:00Z.
constexpr std::int64_t kStart = 1'769'850'000'000;
constexpr std::int64_t kMinute = 60'000;

constexpr const char* kFirstUuid = "0b8f6d5e-1c1e-4a55-9f0e-0d1c2b3a4f5e";
constexpr const char* kSecondUuid = "7c9e6679-7425-40de-944b-e07fc1f90ae7";

struct Answer {
  int status = 200;
  std::string body = "{}";
  Pairs headers{};
  std::string type = "application/json";
};

struct Request {
  std::string line = "GET /things";
  std::string who = "ann";
  std::string body{};
  Pairs headers{};
};

Exchange exchange_of(const Request& request, const Answer& answer, std::int64_t sent_at) {
  const std::size_t space = request.line.find(' ');
  return {.method = request.line.substr(0, space),
          .origin = "http://api.test",
          .target = request.line.substr(space + 1),
          .request_headers = request.headers,
          .request = Body::of(request.body, ""),
          .status = answer.status,
          .headers = answer.headers,
          .media_type = answer.type,
          .response = Body::of(answer.body, answer.type),
          .identity = request.who,
          .sent_at = sent_at};
}

/// Two builds. Unless a test says otherwise, the old one repeats itself.
class Builds {
 public:
  explicit Builds(GradingOptions options = {}) : grader_(Config(), options) {}

  /// The rules of what differs, with `!` after one that breaks.
  std::string ask(const Request& request, const Answer& before, const Answer& after) {
    return ask(request, before, &before, after);
  }

  std::string ask(const Request& request, const Answer& before, const Answer* repeat,
                  const Answer& after) {
    const Exchange again = exchange_of(request, repeat != nullptr ? *repeat : before, kStart);
    last_ =
        grader_.grade(exchange_of(request, before, kStart), repeat != nullptr ? &again : nullptr,
                      exchange_of(request, after, kStart + lag));
    return join(mapped(last_.differences,
                       [](const Difference& each) {
                         return std::string(each.rule->id) +
                                (each.level == Level::kMajor ? "!" : "");
                       }),
                " ");
  }

  void both(const Request& request, const Answer& answer) {
    EXPECT_EQ(ask(request, answer, answer), "") << request.line;
  }

  [[nodiscard]] std::string message() const {
    return last_.differences.empty() ? "" : finding_of(last_.differences.front(), {}).message;
  }

  std::int64_t lag = 0;  ///< Of the new run.

 private:
  Grader grader_;
  Grade last_;
};

std::string bodies(const std::string& before, const std::string& after) {
  return Builds().ask({}, {200, before}, {200, after});
}

std::string values(const std::string& name, const std::string& before, const std::string& after) {
  return bodies(fmt::format(R"({{"{}": {}}})", name, before),
                fmt::format(R"({{"{}": {}}})", name, after));
}

std::string headers(const std::string& name, const std::string& before, const std::string& after) {
  const auto answer = [&](const std::string& value) {
    return Answer{200, "{}", value.empty() ? Pairs() : Pairs{{name, value}}};
  };
  return Builds().ask({}, answer(before), answer(after));
}

std::string in_quotes(std::string_view text) { return fmt::format("\"{}\"", text); }

std::string rows(const std::vector<int>& ids) {
  const auto row = [](int id) { return fmt::format(R"({{"id": {0}, "name": "n{0}"}})", id); };
  return R"({"items": [)" + join(mapped(ids, row), ",") + "]}";
}

TEST(Access, ARefusalOfTheAskerThatIsGoneBreaksAndOneOfTheInputWidens) {
  for (const Answer& refusal :
       {Answer{401}, Answer{403}, Answer{200, R"({"success": false, "code": "FORBIDDEN"})"},
        Answer{302, "", {{"location", "/login?next=/things"}}}}) {
    EXPECT_EQ(Builds().ask({}, refusal, {}), "access-opened!") << refusal.status;
  }
  EXPECT_EQ(Builds().ask({}, {422}, {}), "now-accepted");
  EXPECT_EQ(Builds().ask({}, {404}, {}), "now-accepted");
  EXPECT_EQ(Builds().ask({}, {401}, {302, "", {{"location", "/login"}}}), "refusal-changed!");
}

TEST(Access, A404HidesAThingOnlyFromThoseWhoWereNeverShownIt) {
  Builds builds;
  const Answer thing{200, R"({"id": 7})"};
  builds.both({"POST /orders"}, {201, thing.body});
  EXPECT_EQ(builds.ask({"GET /orders/7", "bob"}, {404}, thing), "access-opened!");
  EXPECT_EQ(builds.ask({"DELETE /orders/7", "bob"}, {404}, {204, ""}), "access-opened!");

  Builds with_new_routes;
  with_new_routes.both({"POST /orders"}, {201, thing.body});
  EXPECT_EQ(with_new_routes.ask({"GET /orders/7"}, {404}, thing), "now-accepted");
  EXPECT_EQ(with_new_routes.ask({"GET /orders/7/invoice", "bob"}, {404}, {}), "now-accepted");
  EXPECT_EQ(with_new_routes.ask({"GET /users/7", "bob"}, {404}, thing), "now-accepted");
}

TEST(Access, AnotherIdentitysRowOrFieldInAnAnswerBreaks) {
  Builds builds;
  builds.both({"GET /orders"}, {200, rows({1, 2})});
  EXPECT_EQ(builds.ask({"GET /orders", "bob"}, {200, rows({3})}, {200, rows({1, 2, 3})}),
            "access-opened!");
  EXPECT_EQ(builds.message(),
            R"(access is opened: `/items` (1 item became 3 items, with "n1", "n2"; the old build )"
            "showed it only to another identity)");
  const Answer whole{200, R"({"id": 3, "cost": 5})"};
  builds.both({"GET /orders/3"}, whole);
  EXPECT_EQ(builds.ask({"GET /orders/3", "bob"}, {200, R"({"id": 3})"}, whole), "access-opened!");
  EXPECT_EQ(bodies(R"([{"id": 1, "tenant": "a"}])",
                   R"([{"id": 1, "tenant": "a"}, {"id": 2, "tenant": "b"}])"),
            "access-opened!");
}

TEST(Access, SoDoesAReferenceToAStrangersThing) {
  const auto ask = [](const Request& request, const Answer& before, const Answer& after) {
    Builds builds;
    builds.both({"GET /queues"}, {200, rows({1, 2})});
    return builds.ask(request, before, after);
  };
  const Request ticket{"POST /tickets", "bob", R"({"queue_id": 2, "size": 0})"};
  const Answer unknown{422, R"({"error": "there is no such queue"})"};
  EXPECT_EQ(ask(ticket, unknown, {201}), "access-opened!");
  EXPECT_EQ(ask(ticket, {422, R"({"error": "size is too small"})"}, {201}), "now-accepted");
  EXPECT_EQ(ask({ticket.line, "ann", ticket.body}, unknown, {201}), "now-accepted");
  EXPECT_EQ(ask({"POST /queues/close", "bob", R"({"ids": [2]})"},
                {200, R"([{"id": 2, "ok": false}])"}, {200, R"([{"id": 2, "ok": true}])"}),
            "access-opened!");
}

TEST(Access, ANullOrAMaskHidesToo) {
  Builds builds;
  const Answer whole{200, R"({"data": {"id": 3, "pay": 5}})"};
  builds.both({"GET /staff/3"}, whole);
  EXPECT_EQ(builds.ask({"GET /staff/3", "eve"}, {200, R"({"data": null})"}, whole),
            "access-opened!");
  const Answer without_pay{200, R"({"data": {"id": 3, "pay": null}})"};
  EXPECT_EQ(builds.ask({"GET /staff/3", "bob"}, without_pay, whole), "access-opened!");
  EXPECT_EQ(builds.ask({"GET /staff/3"}, without_pay, whole), "answer-value");
  EXPECT_EQ(builds.ask({}, {200, R"({"card": "**** 4242"})"}, {200, R"({"card": "5555 4242"})"}),
            "access-opened!");
  EXPECT_FALSE(contains(builds.message(), "5555"));
}

TEST(Access, AColleaguesRowOnALongerPageIsNoLeak) {
  Builds builds;
  builds.both({"GET /orders?limit=9"}, {200, rows({1, 2, 3})});
  EXPECT_EQ(builds.ask({"GET /orders", "bob"}, {200, rows({1, 2})}, {200, rows({1, 2, 3})}),
            "answer-value");
}

TEST(Access, ADeletedThingThatStaysBreaks) {
  Builds builds;
  builds.both({"GET /orders"}, {200, rows({1, 2})});
  builds.both({"DELETE /orders/2"}, {204, ""});
  EXPECT_EQ(builds.ask({"GET /orders/2"}, {404}, {200, R"({"id": 2})"}), "deleted-readable!");
  EXPECT_EQ(builds.ask({"GET /orders"}, {200, rows({1})}, {200, rows({1, 2})}),
            "deleted-readable!");
  EXPECT_EQ(builds.ask({"DELETE /orders/2"}, {404}, {204, ""}), "now-accepted");

  EXPECT_EQ(builds.ask({"DELETE /orders/1"}, {204, ""}, {409}), "now-refused!");
  EXPECT_EQ(builds.ask({"GET /orders/1"}, {404}, {200, R"({"id": 1})"}), "now-accepted");
}

TEST(Formats, AValueThatIsWrittenAnotherWayBreaks) {
  for (const auto& [name, before, after] : std::vector<std::array<std::string, 3>>{
           {"at", in_quotes("2026-01-31T09:00:00Z"), in_quotes("2026-01-31 09:00:00")},
           {"at", in_quotes("2026-01-31T09:00:00Z"), in_quotes("2026-01-31T09:00:00")},
           {"at", in_quotes("2026-01-31T09:00:00Z"), in_quotes("2026-01-31T09:00:00+0000")},
           {"at", in_quotes("2026-01-31T09:00:00Z"), in_quotes("Sat, 31 Jan 2026 09:00:00 GMT")},
           {"due", in_quotes("2026-01-31"), in_quotes("31/01/2026")},
           {"due", in_quotes("2026-01-31"), in_quotes("2026-01-31T00:00:00Z")},
           {"stamp", "1769850000", "1769850000123"},
           {"created_at", "1500000000000", "1500000000"},
           {"timeout", "30", "30000"},
           {"total", "3750", "37.5"},
           {"total", in_quotes("3750"), in_quotes("37.50")},
           {"price", in_quotes("37.50"), in_quotes("37,50")},
           {"id", in_quotes(kFirstUuid), in_quotes("ord_8Kq2mX91")},
           {"id", in_quotes("ord_8Kq2mX91"), in_quotes("7Lp3nY82")},
           {"url", in_quotes("https://cdn.test/a"), in_quotes("/a")}}) {
    EXPECT_EQ(values(name, before, after), "value-format!") << before << " " << after;
  }
}

TEST(Formats, AnotherValueInOneFormatDoesNot) {
  EXPECT_EQ(
      values("at", in_quotes("2026-01-31T09:00:00Z"), in_quotes("2026-01-31T10:00:00.000+01:00")),
      "");
  EXPECT_EQ(values("total", "10", "10.0"), "");
  EXPECT_EQ(values("total", "10.5", "11"), "answer-value");
  EXPECT_EQ(values("version", in_quotes("17.4"), in_quotes("17.4.1")), "answer-value");
  EXPECT_EQ(bodies(R"([{"price": 10}, {"price": 2.5}])", R"([{"price": 10.5}, {"price": 2.5}])"),
            "answer-value");
  const Answer again{200, R"({"load": 2})"};
  EXPECT_EQ(Builds().ask({}, {200, R"({"load": 1})"}, &again, {200, R"({"load": 0.5})"}), "");
}

TEST(Rows, OrderAndPresenceBreakOnlyIfTheOldBuildRepeatsThem) {
  Builds builds;
  EXPECT_EQ(builds.ask({}, {200, rows({1, 2, 3})}, {200, rows({3, 2, 1})}), "rows-reordered!");
  EXPECT_EQ(builds.message(), R"(another order: `/items` (the order "n1", "n2", "n3" became )"
                              R"("n3", "n2", "n1"; it is reversed))");
  EXPECT_EQ(bodies(rows({1, 2, 3}), rows({1, 3})), "rows-gone!");
  EXPECT_EQ(bodies(rows({1, 2}), rows({3, 4})), "rows-gone!");
  EXPECT_EQ(bodies(rows({1, 2}), rows({1, 2, 3})), "answer-value");
  for (const std::string& after : {rows({3, 2, 1}), rows({1})}) {
    EXPECT_EQ(Builds().ask({}, {200, rows({1, 2, 3})}, nullptr, {200, after}), "answer-value");
  }
}

TEST(Rows, AnUnsortedListHidesNeitherASortThatWasAskedForNorALostRow) {
  Builds builds;
  const Answer shuffled{200, rows({2, 1, 3})};
  EXPECT_EQ(builds.ask({}, {200, rows({1, 2, 3})}, &shuffled, {200, rows({3, 2, 1})}), "");
  EXPECT_EQ(builds.ask({"GET /things?q=n"}, {200, rows({1, 2})}, {200, rows({2, 1})}), "");
  EXPECT_EQ(builds.ask({"GET /things?limit=1"}, {200, rows({1})}, {200, rows({2})}), "");
  EXPECT_EQ(builds.ask({"GET /things?sort=name"}, {200, rows({1, 2})}, {200, rows({2, 1})}),
            "rows-reordered!");
  EXPECT_EQ(builds.ask({}, {200, rows({1, 2, 3})}, {200, rows({2, 1})}), "rows-gone!");
}

TEST(Rows, ARowThatOnlyOneBuildMadeIsNoFurtherBreak) {
  Builds builds;
  builds.both({}, {200, rows({1})});
  EXPECT_EQ(builds.ask({"POST /things"}, {201, R"({"id": 2})"}, {422}), "now-refused!");
  EXPECT_EQ(builds.ask({}, {200, rows({1, 2})}, {200, rows({1})}), "answer-value");
}

TEST(Rows, ListsWithoutACommonRowStillShowALostField) {
  EXPECT_EQ(
      Builds().ask({}, {200, R"([{"id": 1, "name": "a", "x": 1}, {"id": 2, "name": "b", "x": 1}])"},
                   nullptr, {200, R"([{"id": 3, "name": "c"}, {"id": 4, "name": "d"}])"}),
      "field-removed! answer-value");
}

TEST(Writes, OneThatIsSentAgainMustNotMakeASecondThing) {
  const Request pay{"POST /payments", "ann", R"({"sum": 5})", {{"idempotency-key", "k1"}}};
  const Answer first{201, R"({"id": 7})"};
  const Answer second{201, R"({"id": 8})"};
  for (const Answer& old : {first, Answer{200, first.body}, Answer{409}}) {
    Builds builds;
    builds.both(pay, first);
    EXPECT_EQ(builds.ask(pay, old, second), "write-repeated!") << old.status;
  }
  Builds builds;
  builds.both(pay, first);
  builds.both(pay, second);
  Builds once;
  once.both(pay, first);
  EXPECT_EQ(once.ask(pay, first, nullptr, second), "answer-value");
}

TEST(Writes, TheRowsOfAnyBatchAreAcceptedOrRefused) {
  const Request batch{"POST /things/import", "ann", R"({"lines": [{}, {}]})"};
  const auto second_row = [](const std::string& row) {
    return Answer{207, R"({"lines": [{"status": 201, "id": 1}, )" + row + "]}"};
  };
  const Answer made = second_row(R"({"status": 201, "id": 2})");
  const Answer invalid = second_row(R"({"status": 422, "why": "no"})");
  EXPECT_EQ(Builds().ask(batch, made, invalid), "now-refused!");
  EXPECT_EQ(Builds().ask(batch, invalid, made), "now-accepted");
  EXPECT_EQ(Builds().ask(batch, second_row(R"({"status": 403})"), made), "access-opened!");
  EXPECT_EQ(Builds().ask(batch, invalid, second_row(R"({"status": 400, "why": "no"})")),
            "refusal-changed!");
}

TEST(Noise, AFixedTimeThatMovesByAnHourIsAChange) {
  EXPECT_EQ(values("starts", in_quotes("2030-06-01T10:00:00Z"), in_quotes("2030-06-01T11:00:00Z")),
            "answer-value");
}

TEST(Noise, ATimeMustKeepItsDistanceFromTheRequest) {
  const auto at = [](std::int64_t minutes) {
    return Answer{200, fmt::format(R"({{"at": "{}", "exp": {}}})",
                                   format_timestamp(kStart + minutes * kMinute),
                                   (kStart + minutes * kMinute) / 1000)};
  };
  Builds builds;
  builds.lag = 5000 * kMinute;
  EXPECT_EQ(builds.ask({}, at(15), at(5015)), "");
  EXPECT_EQ(builds.ask({}, at(-1), at(4997)), "") << "both were written as the servers started";
  EXPECT_EQ(builds.ask({}, at(0), at(4940)), "answer-value answer-value");
  EXPECT_EQ(builds.ask({}, at(15), at(5005)), "answer-value answer-value");
  EXPECT_TRUE(contains(builds.message(), "15 minutes after the request became 5 minutes after"));
  EXPECT_EQ(builds.ask({}, {200, R"({"due": "2026-02-01"})"}, {200, R"({"due": "2026-02-04"})"}),
            "");
  EXPECT_EQ(builds.ask({}, {200, R"({"due": "2026-02-01"})"}, {200, R"({"due": "2026-02-05"})"}),
            "answer-value");
}

TEST(Noise, WhatTheOldBuildRepeatsIsData) {
  for (const char* name : {"duration", "ownerId"}) {
    const auto answer = [&](int value) {
      return Answer{200, fmt::format(R"({{"{}": {}}})", name, value)};
    };
    const Answer other = answer(216);
    EXPECT_EQ(Builds().ask({}, answer(215), answer(300)), "answer-value") << name;
    EXPECT_EQ(Builds().ask({}, answer(215), &other, answer(300)), "") << name;
    EXPECT_EQ(Builds().ask({}, answer(215), nullptr, answer(300)), "") << name;
  }
  EXPECT_EQ(values("durationMs", "2", "3"), "");
}

TEST(Noise, IdsAndRunDatesAsKeysAreNoFields) {
  const auto keyed = [](std::string_view key, std::string_view value) {
    return fmt::format(R"({{"{}": {}}})", key, value);
  };
  EXPECT_EQ(bodies(keyed(kFirstUuid, "1"), keyed(kSecondUuid, "1")), "");
  EXPECT_EQ(bodies(keyed("41", R"({"id": 41})"), keyed("42", R"({"id": 42})")), "");
  EXPECT_EQ(bodies(keyed(kFirstUuid, R"({"a": 1})"), keyed(kSecondUuid, "{}")), "field-removed!");
  EXPECT_EQ(bodies(keyed("404", "1"), keyed("500", "1")), "field-removed! field-added");
  Builds builds;
  builds.lag = kDayMilliseconds;
  EXPECT_EQ(builds.ask({}, {200, R"({"2026-01-30": 1, "2026-01-31": 2})"},
                       {200, R"({"2026-01-31": 1, "2026-02-01": 2})"}),
            "");
}

TEST(Noise, A304StandsForThe200) {
  const Request again{"GET /things", "ann", "", {{"if-none-match", "\"a\""}}};
  const Answer cached{304, ""};
  EXPECT_EQ(Builds().ask(again, {200, "{}", {{"etag", "\"b\""}}}, cached), "");
  EXPECT_EQ(Builds().ask(again, cached, {200, "{}", {{"etag", "\"b\""}}}), "");
  EXPECT_EQ(Builds().ask(again, cached, {200, "{}", {{"etag", "\"a\""}}}), "status-changed");
  EXPECT_EQ(Builds().ask(again, {200, R"({"a": 1})"}, {304, "{}"}), "field-removed!");
}

TEST(Noise, APageIsNoBatchAndARateLimitNoRefusal) {
  const auto page = [](int total, bool success) {
    return fmt::format(
        R"({{"total": {0}, "succeeded": {0}, "failed": 0, "results": [{{"success": {1}}}]}})",
        total, success);
  };
  EXPECT_EQ(bodies(page(1, true), page(50, false)), "answer-value answer-value answer-value");
  EXPECT_EQ(Builds().ask({"POST /jobs"}, {200, page(1, true)}, {200, page(50, true)}),
            "answer-value answer-value invariant-broken!");
  EXPECT_EQ(Builds().ask({}, {}, {429}), "answer-unknown");
}

TEST(Noise, EqualBuildsWithRandomIdsAndUnsortedPagesDoNotDiffer) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937_64 random(seed);
    Grader grader{Config()};
    std::array<std::vector<std::string>, 3> stores;
    std::vector<Difference> found;
    for (int step = 0; step < 40; ++step) {
      const bool is_write = step % 4 == 0;
      // The first rows were there before any request, so their ids are first met in a list.
      std::array<Exchange, 3> runs;
      for (std::size_t run = 0; run < runs.size(); ++run) {
        std::vector<std::string>& store = stores.at(run);
        for (int row = step == 0 ? -5 : 0; is_write && row <= 0; ++row) {
          store.push_back(fmt::format(R"({{"id": "t_{:012x}9", "size": {}, "note": {}}})",
                                      random() >> 16U, (step - row) % 3,
                                      row % 2 == 0 ? "null" : "\"x\""));
        }
        std::vector<std::string> page = store;
        std::shuffle(page.begin(), page.end(), random);
        page.resize(step % 4 == 1 ? 2 : page.size());
        runs.at(run) = is_write ? exchange_of({"POST /things"}, {201, store.back()}, kStart)
                                : exchange_of({}, {200, "[" + join(page, ",") + "]"}, kStart);
      }
      append(found, grader.grade(runs[0], &runs[1], runs[2]).differences);
    }
    for (const Difference& each : found) {
      EXPECT_TRUE(grader.is_noise(each)) << seed << ": " << finding_of(each, {}).message;
    }
  }
}

TEST(Headers, ThoseThatClientsActOnAreCompared) {
  for (const auto& [name, before, after, expected] : std::vector<std::array<std::string, 4>>{
           {"location", "/things/1", "", "header-changed!"},
           {"location", "/things/a", "/stuff/a", "header-changed"},
           {"etag", "\"a\"", "\"b\"", ""},
           {"etag", "\"a\"", "W/\"a\"", "header-changed!"},
           {"etag", "", "\"a\"", "header-changed"},
           {"link", "</t?cursor=a>; rel=next", "</t?cursor=b>; rel=\"next\"", ""},
           {"link", "</t?p=2>; rel=next, </t?p=9>; rel=last", "</t?p=2>; rel=next",
            "header-changed!"},
           {"access-control-allow-origin", "*", "https://app.test", "header-changed!"},
           {"access-control-allow-methods", "GET, PUT", "put,get", ""},
           {"access-control-allow-methods", "GET, PUT", "GET", "header-changed!"},
           {"access-control-allow-methods", "GET", "GET, PUT", "header-changed"},
           {"cache-control", "private, max-age=5", "max-age=5,private", ""},
           {"cache-control", "max-age=5", "max-age=9", "header-changed"},
           {"cache-control", "no-store", "public, max-age=60", "header-changed!"},
           {"retry-after", "30", "29", ""},
           {"retry-after", "30", "Sat, 31 Jan 2026 09:00:30 GMT", "header-changed!"},
           {"www-authenticate", "Bearer realm=\"a, b\"", "Basic realm=\"a, b\"", "header-changed!"},
           {"www-authenticate", "Bearer realm=\"a, b\"", "Bearer realm=\"c\"", "header-changed"},
           {"set-cookie", "s=1; Path=/; HttpOnly", "s=2; httponly; path=/", ""},
           {"set-cookie", "s=1; HttpOnly", "s=1", "header-changed!"},
           {"set-cookie", "s=1; SameSite=Lax", "s=1; SameSite=None", "header-changed!"},
           {"set-cookie", "s=1; Max-Age=60", "s=1; Max-Age=9", "header-changed"},
           {"set-cookie", "s=1", "", "header-changed!"},
           {"server", "a", "", ""}}) {
    EXPECT_EQ(headers(name, before, after), expected) << name << ": " << after;
  }
}

TEST(Texts, LinesOfJsonAndCsvAreComparedByStructure) {
  for (const auto& [type, before, after, expected] : std::vector<std::array<std::string, 4>>{
           {"application/x-ndjson", "{\"a\":1,\"b\":2}\n", "{\"a\":1}\n", "field-removed!"},
           {"application/x-ndjson", "{\"a\":1}\n{\"a\":2}\n", "{\"a\":1}\n", "rows-gone!"},
           {"application/x-ndjson", "{\"a\":1}\n{\"a\":2}\n", "{\"a\":1},\n{\"a\":2}",
            "value-format!"},
           {"text/event-stream", "data: {\"a\":1}\n\n", "data: {\"a\":\"1\"}\n\n",
            "field-retyped!"},
           {"text/csv", "a,b\n1,\"x,\"\"y\"\n", "\xEF\xBB\xBF\"a\",b\r\n1,\"x,\"\"y\"\r\n", ""},
           {"text/csv", "a,b\n", "a\n", "field-removed!"},
           {"text/csv", "a,b\n1,2\n", "b,a\n2,1\n", "field-moved!"},
           {"text/csv", "a,b\n1,2\n", "a,b,c\n1,2,3\n", "field-added"},
           {"text/csv", "a,b\n1,2\n", "a;b\n1;2\n", "value-format!"},
           {"text/csv", "a,b\nx,200\n", "a,b\nx,2.00\n", "value-format!"},
           {"text/csv", "a,b\nx,1\ny,2\n", "a,b\ny,2\nx,1\n", "rows-reordered!"}}) {
    EXPECT_EQ(Builds().ask({}, {200, before, {}, type}, {200, after, {}, type}), expected) << after;
  }
}

TEST(Texts, OtherTextShowsItsFirstChangedLineAndNoSecret) {
  Builds builds;
  EXPECT_EQ(builds.ask({}, {200, "a\nTotal: 5\nz", {}, "text/plain"},
                       {200, "a\nTotal: 6\nz", {}, "text/plain"}),
            "answer-value");
  EXPECT_EQ(builds.message(), R"(another value: the body ("Total: 5" became "Total: 6"; line 2))");
  builds.ask({}, {200, "{\"token\":\"tok-8c1f0a77d2\"}\n{}", {}, "application/x-ndjson"},
             {200, "{}\n{}", {}, "application/x-ndjson"});
  EXPECT_TRUE(contains(builds.message(), "REDACTED_TOKEN")) << builds.message();
}

TEST(GraphQl, ErrorsAreARefusal) {
  const Request query{"POST /api", "ann", R"({"query": "{a}"})"};
  const auto refusal = [](std::string_view code) {
    return Answer{
        200,
        fmt::format(R"({{"errors": [{{"message": "m", "extensions": {{"code": "{}"}}}}]}})", code)};
  };
  const Answer data{200, R"({"data": {"a": 1}})"};
  EXPECT_EQ(Builds().ask(query, data, refusal("BAD_INPUT")), "now-refused!");
  EXPECT_EQ(Builds().ask(query, refusal("BAD_INPUT"), data), "now-accepted");
  EXPECT_EQ(Builds().ask(query, refusal("FORBIDDEN"), data), "access-opened!");
  EXPECT_EQ(Builds().ask(query, refusal("BAD_INPUT"), refusal("WORSE")), "refusal-changed!");
  EXPECT_EQ(bodies("{}", R"({"errors": [1]})"), "field-added");
}

TEST(Description, AnAnswerThatKeptToItMustStillDo) {
  const schema::Loader load = [](const schema::Request&) { return nullptr; };
  Conformance description(
      openapi::read_api(std::make_shared<const Document>(read_document(R"(
openapi: 3.1.0
info: {title: t, version: "1"}
paths:
  /things:
    get:
      responses:
        "200":
          description: ok
          headers: {X-Left: {schema: {type: integer}}}
          content:
            application/json:
              schema: {required: [state], properties: {state: {enum: [open, done]}, n: {maximum: 5}}}
)",
                                                                       "api.yaml")),
                        load),
      load);
  const auto ask = [&](const Answer& before, const Answer& after) {
    return Builds({.description = &description}).ask({}, before, after);
  };
  const Answer open{200, R"({"state": "open"})"};
  EXPECT_EQ(ask(open, {200, R"({"state": "done"})"}), "answer-value");
  EXPECT_EQ(ask(open, {200, R"({"state": "OPEN"})"}), "answer-nonconforming!");
  EXPECT_EQ(ask(open, {200, "{}"}), "field-removed!");
  EXPECT_EQ(ask(open, {202, open.body}), "answer-nonconforming!");
  EXPECT_EQ(ask(open, {200, open.body, {{"x-left", "3"}}}), "");
  EXPECT_EQ(ask(open, {200, open.body, {{"x-left", "few"}}}), "answer-nonconforming!");
  EXPECT_EQ(ask({200, R"({"state": "open", "n": 6})"}, {200, R"({"state": "open", "n": 7})"}),
            "answer-value");
}

TEST(Strict, AnyOtherValueBreaks) {
  EXPECT_EQ(Builds({.strict = true}).ask({}, {200, R"({"a": 1})"}, {200, R"({"a": 2, "b": 1})"}),
            "answer-value! field-added");
}

TEST(Moments, AreReadWithTheirZone) {
  for (const char* text : {"2026-01-31T09:00:00Z", "2026-01-31T10:30:00.000+01:30",
                           "2026-01-31 08:00:00-0100", "Sat, 31 Jan 2026 09:00:00 GMT"}) {
    EXPECT_EQ(parse_moment(text).value_or(Moment()).milliseconds, kStart) << text;
  }
  EXPECT_FALSE(parse_moment("2026-02-30T09:00:00Z"));
  EXPECT_FALSE(parse_moment("2026-01-31T09:00:00Z!"));
}

}  // namespace
}  // namespace semproof::traffic
