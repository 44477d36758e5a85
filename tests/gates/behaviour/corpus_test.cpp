#include <gtest/gtest.h>

#include <map>
#include <set>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/base/sequence.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

Outcome compare(const std::string& before, const std::string& after,
                const std::string& config = "") {
  const Sandbox box;
  box.write("semproof.yaml", "version: 1\n" + config);
  return box.run_semproof({"behaviour", corpus_path("traffic/" + before + ".har"),
                           corpus_path("traffic/" + after + ".har"), "--format=json"});
}

std::set<std::int64_t> changed(const Value& report, std::string_view effect = {}) {
  std::set<std::int64_t> indexes;
  for (const Value& subject : report["subjects"].items()) {
    const std::vector<std::string> effects = strings_of(subject["effects"]);
    if (effect.empty() ? !effects.empty() : holds(effects, effect)) {
      indexes.insert(subject["index"].as_integer());
    }
  }
  return indexes;
}

TEST(BehaviourCorpora, ARefusalThatBecomesASuccessWidens) {
  SEMPROOF_NEEDS_CORPORA();
  const Outcome forward = compare("reseed-before", "reseed-after");
  EXPECT_EQ(forward.status, 0);
  EXPECT_EQ(to_json(forward.json()["change"]),
            R"({"narrows":false,"widens":true,"breaking":false,"level":"minor"})");
  EXPECT_EQ(forward.json()["subjects"].items().size() - changed(forward.json()).size(), 2U);
  const Outcome backward = compare("reseed-after", "reseed-before");
  EXPECT_EQ(backward.status, 1);
  EXPECT_TRUE(backward.json()["change"]["breaking"].as_boolean());
}

TEST(BehaviourCorpora, ARepeatChangesNothing) {
  SEMPROOF_NEEDS_CORPORA();
  for (const std::string release : {"16.1.0", "17.4.0"}) {
    const Value report = compare(release, release + "-repeat").json();
    EXPECT_EQ(report["subjects"].items().size(), 80U);
    EXPECT_EQ(changed(report), std::set<std::int64_t>{});
  }
}

TEST(BehaviourCorpora, TwoRealReleasesDifferAsLabelled) {
  SEMPROOF_NEEDS_CORPORA();
  // The labels cover statuses and bodies, and these are the headers that changed.
  const Value report =
      compare(
          "16.1.0", "17.4.0",
          "behaviour: {noise: [{header: access-control-expose-headers}, {header: cache-control}]}")
          .json();
  const Value labels = json(slurp(corpus_path("traffic/labels.json")));
  // Where `breaking` differs from the model's label, and why.
  const std::map<std::string_view, std::string_view> differences{
      {"session-cookie", "other values in the same shape are semantic"},
      {"list-filter-and-param", "fewer rows in the same shape are semantic"},
      {"list-contains-case", "fewer rows in the same shape are semantic"},
      {"patch-null-required", "the field `hint` is gone, advisory or not"},
      {"create-duplicate-unique", "a refusal that became a success widens"},
  };
  std::set<std::int64_t> labelled;
  for (const Value& label : labels["differences"].items()) {
    const std::int64_t index = label["index"].as_integer();
    const std::string_view step = label["step"].as_string();
    labelled.insert(index);
    EXPECT_EQ(report["subjects"].items()[index]["breaking"].as_boolean(),
              label["breaks_a_client"].as_boolean() != differences.contains(step))
        << step << " " << label["why"].as_string();
    if (label["before"]["status"].as_integer() < 400 &&
        label["after"]["status"].as_integer() >= 400) {
      EXPECT_TRUE(changed(report, "narrowing").contains(index)) << step;
    }
  }
  EXPECT_EQ(changed(report), labelled);
  EXPECT_LE(differences.size() * 100, labelled.size() * 15);
  EXPECT_EQ(changed(report, "restored"), (std::set<std::int64_t>{49, 50, 52, 56, 57, 59}));
  EXPECT_LE(count_of(report["findings"].items(),
                     [](const Value& cause) { return cause["effect"].as_string() != "cosmetic"; }),
            40U);
}

}  // namespace
}  // namespace semproof::testing
