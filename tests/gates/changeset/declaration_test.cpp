#include <gtest/gtest.h>

#include "tests/support/sandbox.h"

namespace semproof::testing {
namespace {

Value lint(const std::string& body) {
  const Sandbox box;
  box.write("a.md", "---\napi: patch\n---\n" + body + "\n");
  return box.report({"changeset", "lint", "a.md"}).json()["subjects"].items()[0];
}

void expect_reading(std::string_view reading, std::initializer_list<const char*> lines,
                    bool widens = false, bool narrows = false) {
  for (const char* line : lines) {
    const Value clause = lint(std::string("Summary.\n\n") + line)["clause2"];
    EXPECT_EQ(clause["reading"].as_string(), reading) << line;
    EXPECT_EQ(clause["widens"].as_boolean(), widens) << line;
    EXPECT_EQ(clause["narrows"].as_boolean(), narrows) << line;
  }
}

TEST(ClauseLine, DeclaredForms) {
  expect_reading(
      "declared",
      {"Clause-②: yes", "Clause-②: yes (widening)", "**Clause-②**: yes", "`Clause-②: yes`",
       "**Clause-②:** yes", "> - `Clause-②` : **yes** (widening", "```\nClause-②: yes\n```"},
      true);
  expect_reading("declared", {"Clause-②: yes (narrowing)"}, true, true);
  expect_reading("declared", {"Clause-②: no (narrowing) since a key is gone"}, false, true);
  expect_reading("declared", {"Clause-②: no", "Clause-②: no (docs only)"});
}

TEST(ClauseLine, MalformedForms) {
  expect_reading("malformed",
                 {"Clause-②: YES", "Clause-②: nope", "Clause-②:", "Clause-②: yes|no",
                  "Clause-②: yes | no", "Clause-②: no (widening)", "Clause-②: yes (narrowed)",
                  "Clause-②: yes (Narrowing)", "Clause-②: yes (**narrowing**)",
                  "Clause-②: yes (widening|narrowing)", "Clause-②: maybe\nClause-②: yes"});
}

TEST(ClauseLine, NearMissesAndAbsence) {
  expect_reading("near-miss",
                 {"Clause-②: yes or Clause-②: no", "`Clause-②: yes` is what to write",
                  "See Clause-②: yes", "Clause 2: yes", "## clause-two", "Clause-②：yes"});
  expect_reading("absent", {"Nothing is declared."});
}

TEST(BreakingMarker, EveryFormCounts) {
  for (const char* body :
       {"A **Breaking** change", "Text.\n\n  breaking-change: all", "feat!: drop it",
        "**fix(api)!: drop it**", "Text.\n\nClause-②: no (narrowing)",
        "Text.\n\nMetadata-protocol: narrowed", "Text.\n\nContract: both"}) {
    EXPECT_TRUE(lint(body)["breaking"].as_boolean()) << body;
  }
  EXPECT_FALSE(lint("Feat!: not breaking anything")["breaking"].as_boolean());
}

TEST(FrontMatter, WhatChangesetsRefusesIsRefused) {
  const Sandbox box;
  for (const char* text : {"---\napi: MAJOR\n---\n", "---\n@scope/api: major\n---\n",
                           "---\napi: major#x\n---\n", "---\napi: major\n"}) {
    EXPECT_TRUE(ends(box.run_semproof({"changeset", "lint", box.write("a.md", text)}), 1)) << text;
  }
}

}  // namespace
}  // namespace semproof::testing
