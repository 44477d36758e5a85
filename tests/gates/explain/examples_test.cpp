// Runs the example of each rule. Set RULE to an id to run only that one.

#include "gates/explain/examples.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <set>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/base/sequence.h"

namespace semproof::testing {
namespace {

using explain::Example;

std::set<std::string> areas() {
  std::set<std::string> names;
  for (const auto& [id, example] : explain::read_examples()) {
    names.insert(example.area);
  }
  return names;
}

void lay_out(const Sandbox& box, const std::vector<explain::ExampleFile>& files) {
  for (const auto& [path, text] : files) {
    if (text) {
      box.write(path, *text);
    } else {
      box.remove(path);
    }
  }
}

/// Where the example's last `semproof` reports the rule: `file:line`, `file` or "".
std::vector<std::string> places_reported(const std::string& id, const Example& example,
                                         Outcome& outcome) {
  const Sandbox box;
  const Sandbox reports;
  if (!example.before.empty()) {
    lay_out(box, example.before);
    box.fork();
  }
  lay_out(box, example.after);
  // The option goes before any `--`, after which the words are another command's.
  const std::string wrapper = R"(semproof() {
    local words=()
    while (($#)) && [[ $1 != -- ]]; do words+=("$1"); shift; done
    command semproof "${words[@]}" --report "json=$REPORT" "$@"
  }
  )";
  outcome = box.run({"bash", "-c", wrapper + example.run}, {},
                    {"PATH=" + build_path("bin") + ":" + std::getenv("PATH"),
                     "REPORT=" + reports.path("report.json")});
  const Value report = reports.exists("report.json") ? json(reports.read("report.json")) : Value();
  std::vector<std::string> places;
  for (const Value& finding : report["findings"].items()) {
    if (finding["rule"].as_string() == id) {
      const Value& line = finding["line"];
      places.push_back(std::string(finding["file"].as_string()) +
                       (line.is_null() ? "" : ":" + std::to_string(line.as_integer())));
    }
  }
  return places;
}

TEST(Catalogue, EachRuleHasAnExampleAndEachExampleARule) {
  const Sandbox box;
  const Outcome listing = box.run_semproof({"explain", "--format=json"});
  ASSERT_TRUE(ends(listing, 0, {}));
  const Value report = json(listing.out);
  std::set<std::string> rules;
  for (const Value& subject : report["subjects"].items()) {
    rules.emplace(subject["name"].as_string());
  }
  std::set<std::string> shown;
  for (const auto& [id, example] : explain::read_examples()) {
    shown.insert(id);
  }
  EXPECT_EQ(rules, shown);
}

class Examples : public ::testing::TestWithParam<std::string> {};

TEST_P(Examples, EachIsReportedUnderItsRuleAtItsPlace) {
  const char* only = std::getenv("RULE");
  for (const auto& [id, example] : explain::read_examples()) {
    if (example.area == GetParam() && (only == nullptr || id == only)) {
      Outcome outcome;
      const std::vector<std::string> places = places_reported(id, example, outcome);
      EXPECT_TRUE(holds(places, example.at))
          << id << " is reported at " << ::testing::PrintToString(places) << ", and not at \""
          << example.at << "\"\n"
          << outcome;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Rules, Examples, ::testing::ValuesIn(areas()),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace semproof::testing
