// Starting Node is the cost here, so one pair of modules holds many cases, an export each.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <set>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

constexpr const char* kImport = "import { z } from 'zod';\n";

void install(const Sandbox& box) {
  std::filesystem::create_directory_symlink(build_path("tests/zod-libraries/node_modules"),
                                            box.path("node_modules"));
}

/// A package `lib` whose src/schemas.ts is a contract. The test writes main, forks, and goes on.
class Zod : public ::testing::Test {
 protected:
  Zod() {
    install(box);
    box.write(".gitignore", "node_modules\n");
    box.write(".changeset/config.json", "{}");
    box.write("package.json", R"({"name": "lib", "version": "1.0.0"})");
    configure("");
  }

  void configure(std::string_view more, std::string_view path = "src/schemas.ts") const {
    box.write("semproof.yaml",
              fmt::format("version: 1\ncontracts:\n  - path: {}\n    kind: zod\n{}", path, more));
  }

  void schemas(const std::string& text) const { box.write("src/schemas.ts", kImport + text); }

  [[nodiscard]] Outcome check(std::string_view level) const {
    box.write(".changeset/a.md", fmt::format("---\n\"lib\": {}\n---\n\nA change.\n", level));
    return box.report({"check"});
  }

  Sandbox box;
};

struct Case {
  std::string name;
  std::string before;
  std::string after;
  /// "same", "safe", "breaks" or "unknown".
  std::string verdict;
  std::string rule{};
};

std::string verdict_of(const Value& subject) {
  if (subject["breaking"].is_null()) {
    return "unknown";
  }
  if (subject["breaking"].as_boolean()) {
    return "breaks";
  }
  return subject["narrows"] == Value::boolean(false) && subject["widens"] == Value::boolean(false)
             ? "same"
             : "safe";
}

/// Compares two modules that export the cases after their own preambles, and holds each to its
/// word.
Outcome expect_verdicts(const std::vector<Case>& cases, const std::string& role = "input",
                        std::string before = kImport, std::string after = kImport) {
  const Sandbox box;
  install(box);
  for (const Case& each : cases) {
    before += fmt::format("export const {} = {};\n", each.name, each.before);
    after += fmt::format("export const {} = {};\n", each.name, each.after);
  }
  box.write("old/schemas.ts", before);
  box.write("new/schemas.ts", after);
  Outcome outcome =
      box.report({"diff", "old/schemas.ts", "new/schemas.ts", "--kind", "zod", "--role", role});
  const Value report = outcome.json();
  const auto export_of = [](const Value& subject) {
    return std::string(split(subject.as_string(), '#').back());
  };
  std::map<std::string, std::string> verdicts;
  for (const Value& subject : report["subjects"].items()) {
    verdicts[export_of(subject["name"])] = verdict_of(subject);
  }
  std::map<std::string, std::set<std::string>> rules;
  for (const Value& finding : report["findings"].items()) {
    rules[export_of(finding["subject"])].emplace(finding["rule"].as_string());
    for (const Value& place : finding["places"].items()) {
      rules[export_of(place["subject"])].emplace(finding["rule"].as_string());
    }
  }
  for (const Case& each : cases) {
    EXPECT_EQ(verdicts[each.name], each.verdict)
        << each.name << ": " << join(rules[each.name], " ");
    EXPECT_TRUE(each.rule.empty() || rules[each.name].contains(each.rule))
        << each.name << ": " << join(rules[each.name], " ") << outcome.err;
  }
  return outcome;
}

TEST(ZodExample, ATighterLimitFailsAsMinorAndPassesAsMajor) {
  const Sandbox box;
  box.write(".gitignore", "node_modules\n");
  install(box);
  box.open_example("zod-limit-tightened");
  const std::string status = box.git({"status", "--porcelain", "--ignored"});
  const Outcome outcome = box.report({"check"});
  EXPECT_TRUE(ends(outcome, 1, {"level-understated"}));
  const Value finding = outcome.finding("limit-changed");
  EXPECT_EQ(finding["file"].as_string(), "packages/tickets/src/schemas.ts");
  EXPECT_EQ(finding["line"].as_integer(), 4);
  EXPECT_GT(finding["witness"]["title"].as_string().size(), 50U);
  EXPECT_LE(finding["witness"]["title"].as_string().size(), 100U);
  EXPECT_EQ(box.git({"status", "--porcelain", "--ignored"}), status);

  const std::string changeset = ".changeset/short-titles.md";
  box.write(changeset, replace_all(box.read(changeset), "minor", "major"));
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 0, {"2.0.0"}));
}

TEST(ZodSchemas, WhatJsonSchemaSaysIsJudgedByTheComparer) {
  expect_verdicts({
      {"Respelt", "z.string().min(1).max(5)", "z.string().max(5).nonempty()", "same"},
      {"Message", "z.string().max(5, 'long')", "z.string().max(5, 'too long')", "same"},
      {"Described", "z.string()", "z.string().describe('A')", "same", "annotation-changed"},
      {"Pattern", "z.string().regex(/^[a-z]+$/)", "z.string().regex(/^[a-f]+$/)", "breaks",
       "pattern-changed"},
      {"Wider", "z.enum(['a'])", "z.enum(['a', 'b'])", "safe", "value-accepted"},
      {"Strict", "z.object({a: z.string()})", "z.strictObject({a: z.string()})", "breaks",
       "object-closed"},
      {"Tuple", "z.tuple([z.string()]).rest(z.string())", "z.tuple([z.string()])", "breaks"},
      {"NoDate", "z.union([z.number(), z.date()])", "z.number()", "breaks"},
      {"BesideDate", "z.union([z.number(), z.date()])",
       "z.union([z.number(), z.date(), z.string()])", "safe"},
      {"WithDate", "z.object({at: z.date(), n: z.number()})",
       "z.object({at: z.date(), n: z.number().max(3)})", "breaks"},
      {"BesideClass", "z.union([z.instanceof(URL), z.string().max(9)])",
       "z.union([z.instanceof(URL), z.string().max(8)])", "breaks"},
      {"Numbered", "z.record(z.number(), z.string())", "z.record(z.number(), z.string().min(1))",
       "breaks"},
      {"Tree", "z.object({v: z.number(), get kids() { return z.array(Tree); }})",
       "z.object({v: z.int(), get kids() { return z.array(Tree); }})", "breaks"},
      {"Clock", "z.object({at: z.number().default(() => performance.now())})",
       "z.object({at: z.number().default(() => performance.now())}).describe('A')", "same"},
  });
}

TEST(ZodSchemas, CodeCancelsWhereItIsTheSameAndIsNotMeasuredWhereItIsNot) {
  const std::string shared = std::string(kImport) +
                             "const atMost = (n: number) => (text: string) => text.length <= n;\n"
                             "const even = (text: string) => text.length % 2 === 0;\n";
  const std::string changed = "schema-code-changed";
  expect_verdicts(
      {
          {"Layout", "z.string().refine((text) => text !== 'x', 'one')",
           "z.string().refine(  (s: string) /* renamed */ => (s !== \"x\"), 'two')", "same"},
          {"Reworded",
           "z.string().superRefine((s, c) => { if (!s) c.addIssue({code: 'custom', message: 'a'}); "
           "})",
           "z.string().superRefine((s, c) => { if (!s) c.addIssue({code: 'custom', message: 'b'}); "
           "})",
           "same"},
          {"Body", "z.string().refine((s) => s !== 'x')", "z.string().refine((s) => s !== 'y')",
           "unknown", changed},
          {"Super", "z.number().superRefine((n, c) => { if (n > 1) c.addIssue('a'); })",
           "z.number().superRefine((n, c) => { if (n >= 1) c.addIssue('a'); })", "unknown",
           changed},
          {"Constant", "z.string().refine((s) => s.length < LIMIT)",
           "z.string().refine((s) => s.length < LIMIT)", "unknown", changed},
          {"Argument", "z.string().refine(atMost(9))", "z.string().refine(atMost(8))", "unknown",
           changed},
          {"New", "z.array(z.string())", "z.array(z.string().refine(even))", "unknown", changed},
          {"Gone", "z.string().refine(even)", "z.string()", "safe", changed},
          {"Moved", "z.object({a: z.string().refine(even), b: z.string()})",
           "z.object({a: z.string(), b: z.string().refine(even)})", "unknown", changed},
          {"Transform", "z.string().transform((s) => s.length)", "z.string().transform((s) => +s)",
           "unknown", changed},
          {"Preprocess", "z.preprocess((v) => String(v), z.string())",
           "z.preprocess((v) => v, z.string())", "unknown", changed},
          {"Pipe", "z.string().pipe(z.string().max(9))", "z.string().pipe(z.string().max(8))",
           "unknown", changed},
          {"Lines", "z.string().regex(/^a$/m)", "z.string().regex(/^a$/)", "unknown", changed},
          {"NoLines", "z.string().regex(/^a$/m)", "z.string()", "safe", changed},
          {"Coerced", "z.coerce.number()", "z.number()", "unknown", changed},
          {"Trimmed", "z.string().min(1).trim()", "z.string().trim().min(1)", "unknown", changed},
          {"Covered", "z.union([z.string().refine(even), z.string().max(9)])",
           "z.union([z.string().refine(even), z.string().max(8)])", "unknown", changed},
          {"NewProperty", "z.object({})", "z.object({a: z.string().refine(even).optional()})",
           "safe"},
          {"NewVariant", "z.discriminatedUnion('k', [z.object({k: z.literal(1)})])",
           "z.discriminatedUnion('k', [z.object({k: z.literal(1)}), "
           "z.object({k: z.literal(2), a: z.string().refine(even)})])",
           "safe"},
          {"Beside",
           "z.object({a: z.string().max(7), b: z.string().refine(even).transform(Number)})",
           "z.object({a: z.string().max(6), b: z.string().refine(even).transform(Number)})",
           "breaks", "limit-changed"},
          {"Mended", "z.object({site: z.url(), n: z.number().max(5)})",
           "z.object({site: z.url(), n: z.number().max(4)})", "breaks", "limit-changed"},
          {"Prefixed", "z.string().max(30).refine((s) => s.startsWith('sk_'))",
           "z.string().max(20).refine((s) => s.startsWith('sk_'))", "breaks", "limit-changed"},
          {"Either",
           "z.object({m: z.string().max(3), to: z.email().optional()}).refine((o) => o.to)",
           "z.object({m: z.string().max(2), to: z.email().optional()}).refine((o) => o.to)",
           "breaks", "limit-changed"},
          {"Unconfirmed", "z.string().max(100).refine(atMost(20))",
           "z.string().max(50).refine(atMost(20))", "unknown", "witness-unconfirmed"},
      },
      "input", shared + "const LIMIT = 9;\n", shared + "const LIMIT = 8;\n");
}

TEST(ZodSchemas, APatternsFlagsCount) {
  expect_verdicts({
      {"Dropped", "z.string().regex(/^a$/i)", "z.string().regex(/^a$/)", "breaks"},
      {"Added", "z.string().regex(/^[-a-c]+$/)", "z.string().regex(/^[-a-c]+$/i)", "safe"},
      {"Negated", "z.string().regex(/^[^a]$/)", "z.string().regex(/^[^a]$/i)", "breaks"},
      {"SpeltOut", R"(z.string().regex(/^x\d[-a-f]$/i))",
       R"(z.string().regex(/^[xX]\d[a-fA-F-]$/))", "same"},
      {"Dot", "z.string().regex(/^.$/s)", "z.string().regex(/^.$/)", "breaks"},
      {"Beside", "z.string().regex(/^[a-f]+$/i).optional()",
       "z.string().regex(/^[a-f]+$/i).lowercase().optional()", "breaks"},
      {"Listed", "z.string().regex(/^a$/i)", "z.enum(['a'])", "breaks"},
      {"Unicode", "z.string().regex(/^é$/i)", "z.string().regex(/^é$/)", "unknown"},
  });
}

TEST(ZodSchemas, OutputIsWhatParsingGives) {
  expect_verdicts(
      {
          {"Wider", "z.enum(['a'])", "z.enum(['a', 'b'])", "breaks", "value-accepted"},
          {"Narrower", "z.string().max(9)", "z.string().max(8)", "safe"},
          {"MoreKeys", "z.object({a: z.string()})", "z.object({a: z.string(), b: z.string()})",
           "safe"},
          {"NoDefault", "z.object({n: z.number().default(1)})",
           "z.object({n: z.number().optional()})", "breaks", "required-removed"},
          {"Mapped", "z.string().transform((s) => s.length)", "z.string().transform((s) => s)",
           "unknown", "schema-code-changed"},
      },
      "output");
}

TEST(ZodSchemas, ZodMiniAndStandardJsonSchemaAreReadToo) {
  const std::string imports =
      "import * as m from 'zod/mini';\nimport * as v from 'valibot';\n"
      "import { toStandardJsonSchema as standard } from '@valibot/to-json-schema';\n";
  expect_verdicts(
      {
          {"Mini", "m.string().check(m.maxLength(9))", "m.string().check(m.maxLength(8))",
           "breaks"},
          {"Valibot", "standard(v.pipe(v.string(), v.maxLength(7)))",
           "standard(v.pipe(v.string(), v.maxLength(6)))", "breaks", "limit-changed"},
          {"Kept", "standard(v.pipe(v.string(), v.check((s) => s !== 'x')))",
           "standard(v.pipe(v.string(), v.check((s) => s !== 'x')))", "same"},
          {"Checked", "standard(v.pipe(v.string(), v.check((s) => s !== 'x')))",
           "standard(v.pipe(v.string(), v.check((s) => s !== 'y')))", "unknown"},
      },
      "input", imports, imports);
}

TEST_F(Zod, AChangeBehindAnImportIsMeasured) {
  box.write("tsconfig.json", R"({"compilerOptions": {"paths": {"@/*": ["./src/*"]}}} // comment)");
  box.write("src/limits.json", R"({"title": 100})");
  box.write("src/late.ts", "export const isFree = (s: string) => s !== 'taken';");
  box.write("src/node_modules/esm-only/package.json", R"({"exports": {"import": "./a.mjs"}})");
  box.write("src/node_modules/esm-only/a.mjs", "await null;");
  box.write("src/types.ts", "export interface Shape { a: string }");
  box.write("src/valid.mts",
            "export const isValid = (s: string) => s !== 'x';\nexport const other = 1;");
  schemas(R"(import limits from "@/limits.json";
import { isValid } from "./valid.mjs";
import { writeFileSync } from "node:fs";
export { Shape } from "./types.js";
import "esm-only";
await Promise.resolve(console.log(import.meta.url));
setInterval(() => {}, 1000);
writeFileSync("litter.txt", "");
export const Late = z.string().refine(async (s) => (await import("./late")).isFree(s));
export const all = { Title: z.string().max(limits.title), Name: z.string().refine((s) => isValid(s)) };
)");
  box.fork();
  box.write("src/valid.mts",
            "export const other = 2;\nexport const isValid = (s: string) => s !== 'x';");
  EXPECT_TRUE(ends(check("patch"), 0));
  box.write("src/valid.mts", "export const isValid = (s: string) => s !== 'y';");
  box.write("src/late.ts", "export const isFree = (s: string) => s !== 'gone';");
  EXPECT_TRUE(ends(check("minor"), 3, {"schema-code-changed", "at `all.Name`", "at `Late`"}));
  box.write("src/limits.json", R"({"title": 50})");
  EXPECT_TRUE(ends(check("minor"), 1, {"limit-changed", "all.Title"}));
  EXPECT_FALSE(box.exists("litter.txt"));
}

TEST_F(Zod, APackagesEntryPointsAndItsSiblingsAreLoadedFromSource) {
  box.write("package.json", R"({"name": "root", "private": true, "workspaces": ["packages/*"]})");
  box.write("packages/lib/package.json", R"({"name": "lib", "version": "1.0.0", "exports": {
    ".": "./dist/index.js", "./v/*": "./dist/v/*.mjs", "./package.json": "./package.json"}})");
  box.write("packages/lib/src/index.ts", "export { Id } from 'ids';");
  box.write("packages/lib/src/v/one.ts", std::string(kImport) + "export const Old = z.null();");
  box.write("packages/ids/package.json",
            R"({"name": "ids", "private": true, "main": "dist/esm/index.js"})");
  box.write("packages/ids/src/index.ts", std::string(kImport) + "export const Id = z.number();");
  configure("", "packages/lib");
  box.fork();
  box.write("packages/ids/src/index.ts",
            std::string(kImport) + "export const Id = z.number().min(0);");
  Outcome outcome = check("minor");
  EXPECT_TRUE(ends(outcome, 1, {"level-understated", "lib#Id"}));
  EXPECT_EQ(outcome.finding("limit-changed")["file"].as_string(), "packages/ids/src/index.ts");

  box.write("packages/lib/src/v/one.ts", std::string(kImport) + "export const New = z.null();");
  outcome = check("major");
  EXPECT_TRUE(ends(outcome, 0, {"schema-removed", "lib/v/one#Old", "schema-added"}));
}

TEST_F(Zod, AnotherVersionOfAPackageThatSchemasUseIsNotMeasured) {
  const auto depend = [&](std::string_view rules, std::string_view log) {
    box.write(
        "package.json",
        fmt::format(
            R"({{"name": "lib", "version": "1.0.0", "dependencies": {{"rules": "{}", "log": "{}"}}}})",
            rules, log));
  };
  box.write("src/node_modules/rules/index.js", "exports.isValid = (s) => s !== 'x';");
  box.write("src/node_modules/log/index.js", "exports.log = () => {};");
  schemas(
      "import { isValid } from 'rules';\nimport { log } from 'log';\nlog();\n"
      "export const A = z.string().refine((s) => isValid(s));");
  depend("1.0.0", "1.0.0");
  box.fork();
  depend("1.0.0", "2.0.0");
  EXPECT_TRUE(ends(check("patch"), 0, {"the installed log"}));
  depend("2.0.0", "1.0.0");
  EXPECT_TRUE(ends(check("patch"), 3, {"the schemas use rules"}));
}

TEST_F(Zod, AModuleThatCannotBeReadIsNeverAPass) {
  schemas("export const A = z.string();");
  configure("zod: {seconds: 5}\n");
  box.fork();
  for (const auto& [text, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"\ntype T = 1;\nthrow new Error('no database');", "no database"},
           {"process.exit(0);", "process.exit(0)"},
           {"import 'left-out';", "install the dependencies"},
           {"import './left-out';", "./left-out"},
           {"export const A = z.string(;", "does not parse"},
           {"import { z as old } from 'zod/v3';\nexport const A = old.string();", "Zod 3"},
           {"for (;;) {}", "zod.seconds"}}) {
    schemas(text);
    const Outcome outcome = check("minor");
    EXPECT_TRUE(ends(outcome, 3, {"src/schemas.ts", message}));
    if (outcome.says("no database")) {
      EXPECT_TRUE(ends(box.run_semproof({"check"}), 3, {"src/schemas.ts:4"}));
    }
  }
}

TEST_F(Zod, NothingRunsUnlessItIsAskedFor) {
  const std::string traced =
      fmt::format("require('node:fs').writeFileSync({}, '');\nexport const A = z.string()",
                  quote(box.path("ran")));
  box.write("package.json",
            R"({"name": "lib", "version": "1.0.0", "dependencies": {"zod": "^4"}})");
  schemas(traced + ";");
  box.fork();
  schemas(traced + ".max(1);");
  box.write(".changeset/a.md", "---\n\"lib\": minor\n---\n\nA change.\n");
  EXPECT_TRUE(ends(box.run_semproof({"check", "--no-exec"}), 3, {"--no-exec"}));

  box.remove("semproof.yaml");
  box.commit();
  EXPECT_TRUE(ends(box.run_semproof({"init"}), 0, {"kind: zod"}));
  EXPECT_FALSE(contains(box.read("semproof.yaml"), "\n    kind: zod"));
  EXPECT_FALSE(box.exists("ran"));
}

}  // namespace
}  // namespace semproof::testing
