#include <gtest/gtest.h>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"

namespace semproof::testing {
namespace {

Outcome admit(const std::string& rest) {
  const Sandbox box;
  box.write("codes.yaml", "standard: [PERMISSION_DENIED, RESOURCE_NOT_FOUND]\n" + rest);
  return box.run_semproof({"ledger", "check", "codes.yaml", "--owner-pattern=^[a-z]+$"});
}

TEST(Admission, EachRuleCanFail) {
  EXPECT_TRUE(ends(admit("owners: {a: [FORM_NOT_FOUND], b: [FORM_NOT_FOUND]}"), 0));
  for (const auto& [ledger, rule] :
       {std::pair{"owners: {a: [expired]}", "code-malformed"},
        {"owners: {A1: [EXPIRED]}", "owner-malformed"},
        {"owners: {a: [EXPIRED, EXPIRED]}", "code-repeated"},
        {"owners: {a: [PERMISSION_DENIED]}", "code-standard"},
        {"owners: {a: [FORBIDDEN]}\nstatusDefaults: {403: PERMISSION_DENIED}", "code-synonym"},
        {"owners: {a: [NOT_FOUND]}", "code-synonym"},
        {"synonymWaivers: [{code: GONE, shadows: RESOURCE_NOT_FOUND, reason: old}]",
         "ledger-waiver-invalid"}}) {
    EXPECT_TRUE(ends(admit(ledger), 1, {rule, "codes.yaml:2"}));
  }
}

TEST(Admission, AWaiverNeedsAReasonAndTheRightShadow) {
  const std::string start = "owners: {a: [NOT_FOUND]}\nsynonymWaivers: [{code: NOT_FOUND, ";
  EXPECT_TRUE(ends(admit(start + "shadows: RESOURCE_NOT_FOUND, reason: shipped}]"), 0));
  EXPECT_TRUE(ends(admit(start + "shadows: RESOURCE_NOT_FOUND, reason: ' '}]"), 1));
  EXPECT_TRUE(ends(admit(start + "shadows: PERMISSION_DENIED, reason: shipped}]"), 1));
}

TEST(Admission, TheRealLedgersPass) {
  SEMPROOF_NEEDS_CORPORA();
  for (const std::string release : {"17.0.0", "17.2.0", "17.4.0"}) {
    EXPECT_TRUE(ends(Sandbox().run_semproof(
                         {"ledger", "check", corpus_path("ledgers/codes-" + release + ".json")}),
                     0));
  }
}

TEST(SourceLedger, AConstantReadsAsItsJsonTwin) {
  const Sandbox box;
  box.write("codes.ts", R"(import { z } from 'zod';
const pattern = /['"]/; const note = `not ${'THIS'}`;
export const LEDGER = {
  /* 'COMMENTED_OUT', */
  '@depot/api': ['LABEL_TORN', "BAY_FULL",],
  "@depot/cli": [`BAY_FULL`],
} as const satisfies Record<string, readonly string[]>;
)");
  box.write(
      "codes.json",
      R"({"owners": {"@depot/api": ["LABEL_TORN", "BAY_FULL"], "@depot/cli": ["BAY_FULL"]}})");
  EXPECT_TRUE(ends(box.run_semproof({"diff", "codes.json", "codes.ts#LEDGER"}), 0, {"level none"}));
  box.write("codes.ts", "export const LEDGER = load();");
  EXPECT_TRUE(ends(box.run_semproof({"ledger", "check", "codes.ts#LEDGER"}), 2, {"codes.ts:1"}));
}

TEST(Sources, EmittedCodesAreHeldToTheLedger) {
  const Sandbox box;
  box.write("codes.yaml", "owners: {api: [BAY_FULL, NEVER_SENT], cli: [LABEL_TORN]}");
  box.write("api/package.json", R"({"name": "api"})");
  box.write("api/a.test.ts", "throw { code: 'ONLY_IN_TESTS' };");
  box.write("api/a.ts", R"(// throw { code: 'ONLY_IN_A_COMMENT' };
fail({ code: 'BAY_FULL' }); fail({ code: 'LABEL_TORN' }); fail({ code: 'UNLISTED' });
if (error.code === 'bay_full') { fail({ code: `E_${kind}` }); }
)");
  const Outcome outcome = box.run_semproof({"ledger", "check", "codes.yaml", "--sources=."});
  EXPECT_TRUE(ends(
      outcome, 1,
      {"code-unregistered", "code-unused", "code-casing", "code-provenance", "code-unresolved"}));
  EXPECT_FALSE(outcome.says("ONLY_IN"));
}

TEST(Sources, LessCommonFormsAreSeenOrCalledUnresolved) {
  const Sandbox box;
  box.write("codes.yaml", "codes: [OTHER]");
  box.write("a.ts",
            R"(e['code'] = 'BY_INDEX'; e.code ??= 'BY_DEFAULT'; fail({ code: ('IN_BRACKETS') });
enum Codes { NotFound = 'BY_ENUM' }
fail({ code: Codes.NotFound }); fail({ code: pick(x) }); fail({ code: 'A_' + x });
)");
  const Outcome outcome = box.run_semproof({"ledger", "check", "codes.yaml", "--sources=."});
  EXPECT_TRUE(ends(outcome, 1,
                   {"BY_INDEX", "BY_DEFAULT", "IN_BRACKETS", "BY_ENUM", "pick(…)", "'A_' + …"}));
}

TEST(SourceLedger, TheModulesConstantWinsOverALocalOne) {
  const Sandbox box;
  box.write("a.ts", "export const C = ['A_B', 'C_D'];");
  box.write("b.ts", "function f() { const C = ['A_B', 'C_D']; }\nexport const C = ['A_B'];");
  EXPECT_TRUE(ends(box.run_semproof({"diff", "a.ts#C", "b.ts#C"}), 1, {"C_D"}));
}

TEST(LedgerDiff, EachChangeHasItsLevel) {
  const Sandbox box;
  box.write("old.yaml", "owners: {a: [{code: X, description: Full, statuses: [409]}]}");
  for (const auto& [ledger, level] :
       {std::pair{"{a: [{code: X, description: Full, statuses: [409]}, Y]}", "level minor"},
        {"{a: [{code: X, description: Busy, statuses: [409]}]}", "level minor"},
        {"{b: [{code: X, description: Full, statuses: [409]}]}", "level patch"},
        {"{a: [{code: X, description: Full, statuses: [422]}]}", "level major"},
        {"{a: [{code: X, description: Full, statuses: [409], retired: true}]}", "level major"}}) {
    box.write("new.yaml", std::string("owners: ") + ledger);
    EXPECT_TRUE(
        ends(box.run_semproof({"diff", "old.yaml", "new.yaml", "--allow=major"}), 0, {level}));
  }
}

}  // namespace
}  // namespace semproof::testing
