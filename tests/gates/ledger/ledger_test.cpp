#include <gtest/gtest.h>

#include <array>
#include <tuple>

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

/// Compares the constant `F` of two texts.
Outcome diff_sources(const std::string& before, const std::string& after) {
  const Sandbox box;
  box.write("a.ts", before);
  box.write("b.ts", after);
  return box.run_semproof({"diff", "a.ts#F", "b.ts#F", "--allow=major", "--verbose"});
}

TEST(NumericLedger, EverySpellingOfTheSameNumbersIsNoChange) {
  const std::string plain = "enum F { TORN = 1001, FULL = 1002, PARSE = -32700 }";
  for (const char* same :
       {"const F = { TORN: 1001, FULL: 1002, PARSE: -32700 } as const",
        "export const enum F { TORN = 0x3E9, FULL, PARSE = -32_700 }",
        "const B = 1000; enum F { TORN = B + 1, FULL = F.TORN + 1, PARSE = -327 * 100 }",
        "enum F { TORN = 125 << 3 | 1, FULL = TORN + 1, PARSE = (0 - 32700) }",
        "const F = { 1001: 'TORN', 1002: 'FULL', [-32700]: 'PARSE' }",
        "const F = { TORN: {code: 1001}, FULL: {code: 1002}, PARSE: {code: -32700} }",
        "const O = { TORN: 7, FULL: 1002 }; const F = { ...O, TORN: 1001, PARSE: -32700 }",
        R"(const F = [{code: 'TORN', number: 1001}, {code: 'FULL', number: 1002},
                      {code: 'PARSE', number: -32700}])"}) {
    EXPECT_TRUE(ends(diff_sources(plain, same), 0, {"level none"})) << same;
  }
}

TEST(NumericLedger, TheNumberIsWhatTravels) {
  for (const auto& [before, after, level, rule] : std::initializer_list<std::array<const char*, 4>>{
           {"enum F { A, B }", "enum F { Z, A, B }", "level major", "code-renumbered"},
           {"enum F { A, B }", "enum F { B, A }", "level major", "code-renumbered"},
           {"enum F { A, B }", "enum F { A, B, C }", "level minor", "code-added"},
           {"enum F { A, B }", "enum F { A }", "level major", "code-removed"},
           {"enum F { A = -1 }", "enum F { A = -2 }", "level major", "code-renumbered"},
           {"enum F { A = 1001 }", "enum F { B = 1001 }", "level minor", "code-renamed"},
           {"enum F { A = 1001 }", "enum F { A = 'A' }", "level major", "code-renumbered"},
           {"const F = [1001]", "enum F { A = 1001 }", "level patch", "code-renamed"},
           {"const F = [1001]", "const F = ['1001']", "level major", "code-renumbered"},
           {"const F = [1001]", "const F = [1002]", "level major", "code-removed"},
           {"const F = {A: {code: 1}}", "const F = {A: {code: 2}}", "level major",
            "code-renumbered"},
           {"const F = {A: {errno: 1}}", "const F = {A: {errno: 2}}", "level major",
            "code-renumbered"},
           {"const F = {A: {httpStatus: 404}}", "const F = {A: {httpStatus: 410}}", "level major",
            "code-status-changed"},
           {"const F = {A: 404}", "const F = {A: 410}", "level major", "code-status-changed"},
           {"const F = {A: 404}", "const F = {B: 404}", "level major", "code-removed"},
           {"const F = {A: 404}", "const F = {A: 404, B: 1001}", "level minor", "code-added"}}) {
    EXPECT_TRUE(ends(diff_sources(before, after), 0, {level, rule})) << before << " to " << after;
  }
}

TEST(NumericLedger, SourcesAreHeldToTheNumbers) {
  const Sandbox box;
  box.write("codes.ts", "export enum F { Torn = 1001, Full, Late,\n Idle = -7, Same = 1001 }");
  box.write("a.ts",
            "fail({code: F.Torn}); fail({code: -7}); raise(F.Full, F.Same);\n"
            "fail({code: 1999});");
  const Outcome outcome = box.run_semproof({"ledger", "check", "codes.ts#F", "--sources=."});
  EXPECT_TRUE(ends(outcome, 1,
                   {"1999 is emitted, and not registered", "Late is registered, and no source",
                    "code-number-shared", "codes.ts:2"}));
  for (const char* unwanted : {"code-malformed", "Idle is", "Full is", "Torn is"}) {
    EXPECT_FALSE(outcome.says(unwanted)) << unwanted;
  }
}

TEST(ImportedCodes, EachFormOfImportIsFollowed) {
  const Sandbox box;
  box.write("lib/more.ts", "export const M = ['X_Y', 'X_Z'];\nexport default M;");
  box.write("lib/other.ts", "const M = ['PRIVATE']; export * from './index';");
  box.write("lib/index.ts",
            "export * from 'zod'; export * from './other'; export * from './more.js';"
            "export {M as N} from './more';");
  box.write("lib/list.json", R"(["X_Y", "X_Z"])");
  for (const char* source :
       {"import {M} from './lib/more'; const C = ['A_B', ...M];",
        "import D, {type T, M as L} from './lib/more.js'; const C = ['A_B', ...L];",
        "import D from './lib/more.ts'; const C = ['A_B', ...D];",
        "import * as all from './lib'; const C = ['A_B', ...all.M];",
        "import {N} from './lib/'; const C = ['A_B', ...N];",
        "import L from './lib/list.json'; const C = ['A_B', ...L];"}) {
    box.write("codes.ts", source);
    EXPECT_TRUE(ends(box.run_semproof({"ledger", "check", "codes.ts#C"}), 0, {"3 codes"}))
        << source;
  }
  EXPECT_TRUE(ends(box.run_semproof({"ledger", "check", "lib/index.ts#N"}), 0, {"2 codes"}));
}

TEST(ImportedCodes, AFaultHasItsFileAndLine) {
  const Sandbox box;
  box.write("more.ts",
            "export const M = ['bad'];\n\nexport const K = load();\n"
            "import {C} from './codes'; export const R = [...C];");
  for (const auto& [import, status, place, words] :
       {std::tuple{"{M} from './more'", 1, "codes.ts:2:9", "code-malformed"},
        {"{K as M} from './more'", 2, "more.ts:3", "this is a call"},
        {"{R as M} from './more'", 2, ".ts:", "refers to itself"},
        {"{Q as M} from './more'", 2, "codes.ts:2:9", "more.ts exports no constant `Q`"},
        {"{M} from './gone'", 2, "codes.ts:2:9", "finds no file"},
        {"{M} from '@depot/api'", 2, "codes.ts:2:9", "only relative imports"}}) {
    box.write("codes.ts", std::string("\nimport ") + import + "\nexport const C = [...M];");
    EXPECT_TRUE(ends(box.run_semproof({"ledger", "check", "codes.ts#C"}), status, {place, words}));
  }
}

}  // namespace
}  // namespace semproof::testing
