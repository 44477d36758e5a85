#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>

#include "gates/contracts/typescript/layout.h"
#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::testing {
namespace {

using Lines = std::vector<std::string>;

/// "specifier file" for each entry point of a package with these empty files.
Lines entries_of(const std::string& manifest, const Lines& paths,
                 const std::string& tsconfig = "") {
  std::map<std::string, std::string> files{{"package.json", manifest}};
  for (const std::string& path : paths) {
    files[path] = "// " + path;
  }
  if (!tsconfig.empty()) {
    files["tsconfig.json"] = tsconfig;
  }
  return mapped(typescript::layout_of(*memory_tree(files), "lib", "").entries,
                [](const typescript::Entry& entry) {
                  return fmt::format("{}{} {}", entry.is_required ? "require " : "",
                                     entry.specifier, entry.file);
                });
}

TEST(TypeScriptLayout, LeadsFromWhatIsPublishedToItsSource) {
  EXPECT_EQ(entries_of(R"({"types": "dist/index.d.ts"})", {"src/index.ts"}),
            Lines{"lib src/index.ts"});
  EXPECT_EQ(entries_of(R"({"main": "dist/lib.cjs.js"})", {"src/index.tsx"}),
            Lines{"lib src/index.tsx"});
  EXPECT_EQ(entries_of(R"({"exports": {"./a": "./dist/esm/x/a.mjs"}})", {"src/x/a.ts"}),
            Lines{"lib/a src/x/a.ts"});
  EXPECT_EQ(
      entries_of(R"({"main": "dist/lib", "source": "src/all.ts"})", {"src/all.ts", "src/index.ts"}),
      Lines{"lib src/all.ts"});
  EXPECT_EQ(entries_of(R"({"types": "o/a.d.ts"})", {"code/a.ts"},
                       R"({"compilerOptions": {"outDir": "o", /* ! */ "rootDir": "code",}})"),
            Lines{"lib code/a.ts"});
}

TEST(TypeScriptLayout, TakesDeclarationsThatAreThereUnlessTheyAreAnOldBuild) {
  const Lines files{"dist/index.d.ts", "src/index.ts"};
  EXPECT_EQ(entries_of(R"({"main": "dist/index.js"})", files), Lines{"lib dist/index.d.ts"});
  EXPECT_EQ(entries_of(R"({"main": "dist/index.js"})", files, "{}"), Lines{"lib src/index.ts"});
  EXPECT_EQ(entries_of("{}", {"index.js", "index.d.ts"}), Lines{"lib index.d.ts"});
}

TEST(TypeScriptLayout, ExpandsWildcardsConditionsAndTypesVersions) {
  EXPECT_EQ(
      entries_of(R"({"exports": {"./*": "./dist/*.js", "./own/*": null, "./a.css": "./a.css"}})",
                 {"src/a.ts", "src/b/c.tsx", "src/own/d.ts", "src/a.test.ts"}),
      (Lines{"lib/a src/a.ts", "lib/b/c src/b/c.tsx"}));
  EXPECT_EQ(entries_of(R"({"exports": {"import": "./a.mjs", "require": "./a.cjs"}})",
                       {"a.d.mts", "a.d.cts"}),
            (Lines{"lib a.d.mts", "require lib a.d.cts"}));
  EXPECT_EQ(
      entries_of(
          R"({"types": "index.d.ts", "typesVersions": {"<4": {"*": ["old/*"]}, ">=4": {"*": ["new/*"], "x": ["y.d.ts"]}}})",
          {"index.d.ts", "new/index.d.ts", "y.d.ts"})
          .front(),
      "lib new/index.d.ts");
}

TEST(TypeScriptLayout, TellsALostSourceFromJavaScript) {
  EXPECT_EQ(entries_of(R"({"types": "dist/index.d.ts"})", {"code/all.ts"}), Lines{"lib "});
  EXPECT_EQ(entries_of(R"({"types": "dist/index.d.ts"})", {"src/index.js", "build.ts"}), Lines{});
  EXPECT_EQ(entries_of(R"({"bin": "dist/cli.js"})", {"src/index.ts"}), Lines{});
}

/// A pnpm workspace with the package `lib`.
class TypeScriptRepository : public ::testing::Test {
 protected:
  TypeScriptRepository() {
    box_.write("package.json", R"({"name": "root", "private": true})");
    box_.write("pnpm-workspace.yaml", "packages: ['packages/*']\n");
    box_.write(".changeset/config.json", R"({"baseBranch": "main"})");
    box_.write(".gitignore", "node_modules\n");
    add_package("lib");
  }

  void add_package(const std::string& name, const std::string& more = "") const {
    box_.write(fmt::format("packages/{}/package.json", name),
               fmt::format(R"({{"name": "{}", "version": "1.0.0", "types": "dist/index.d.ts"{}}})",
                           name, more));
  }

  void write(std::string_view text) const { box_.write("packages/lib/src/index.ts", text); }

  void fork() const {
    box_.fork();
    box_.write(".changeset/fix.md", "---\n\"lib\": patch\n---\n\nFix.\n");
  }

  [[nodiscard]] Outcome check() const { return box_.report({"check", "--no-exec"}); }

  /// With a `node` that fails first on the PATH.
  [[nodiscard]] Outcome check_without_node() const {
    box_.write(".git/bin/node", "#!/bin/sh\nexit 9\n");
    return box_.run({"sh", "-c", R"(chmod +x .git/bin/node; PATH=$PWD/.git/bin:$PATH "$0" check)",
                     build_path("bin/semproof")});
  }

  Sandbox box_;
};

TEST_F(TypeScriptRepository, ABreakFailsAtItsSourceLineAndTheAnswerIsKept) {
  write("export * from './open';\n");
  box_.write(
      "packages/lib/src/open.tsx",
      "export function open(options: {\n  mode?: number;\n  path: string;\n}): void { <a />; }\n");
  fork();
  box_.write(
      "packages/lib/src/open.tsx",
      "\xEF\xBB\xBF"
      "export function open(options: {\r\n  path: string;\r\n  mode?: 1;\r\n}): void {}\r\n");
  const Outcome outcome = check();
  EXPECT_TRUE(ends(outcome, 1,
                   {"level-understated", "its types were compared, and its behaviour was not"}));
  const Value finding = outcome.finding("ts-argument-narrowed");
  EXPECT_EQ(finding["file"].as_string(), "packages/lib/src/open.tsx");
  EXPECT_EQ(finding["line"].as_integer(), 3);
  EXPECT_EQ(finding["export"].as_string(), "open");
  EXPECT_EQ(finding["before"].as_string(), "mode?: number");
  EXPECT_EQ(finding["after"].as_string(), "mode?: 1");
  EXPECT_TRUE(ends(check_without_node(), 1, {"api.open({ path: \"text\", mode: 42 });"}));

  const std::string call = "\napi.open({ path: \"text\", mode: 42 });\n// after the change: TS2322";
  EXPECT_TRUE(ends(box_.run_semproof({"check", "--format=markdown"}), 1,
                   {"| program 1 |", "```ts\n// program 1\nimport * as api", call}));
  EXPECT_TRUE(ends(box_.run_semproof({"check", "--format=html"}), 1,
                   {"<pre>import * as api", replace_all(call, "\"", "&#34;")}));

  box_.remove(".changeset/fix.md");
  EXPECT_TRUE(ends(box_.run_semproof({"changeset", "write"}), 0, {"major"}));
}

TEST_F(TypeScriptRepository, OnlyAChangeToTypeScriptNeedsNode) {
  write("export const a = 1;\n");
  fork();
  box_.write("packages/lib/README.md", "Read me.\n");
  box_.write("packages/lib/src/index.test.ts", "export {};\n");
  add_package("lib", R"(, "description": "A library")");
  EXPECT_TRUE(ends(check_without_node(), 0));
  write("export const needsNode = 1;\n");
  EXPECT_TRUE(ends(check_without_node(), 3, {"node --version"}));
}

TEST_F(TypeScriptRepository, ASiblingsBreakReachesThePackagesThatShowIt) {
  write("export interface Row { id: string; old: 1 }\n");
  add_package("shows");
  box_.write("packages/shows/src/index.ts",
             "import type { Row } from 'lib';\nexport declare function row(): Row;\n");
  add_package("hides");
  box_.write("packages/hides/src/index.ts",
             "import type { Row } from 'lib';\nexport function id(): void { let row: Row; }\n");
  add_package("plugin", R"(, "peerDependencies": {"lib": "*"})");
  const std::string plugin =
      "import type { Row } from 'lib';\nexport interface Mine extends Row {}\n"
      "export declare function mine(): [Row, Mine];\n";
  box_.write("packages/plugin/src/index.ts", plugin);
  add_package("mapped");
  box_.write("packages/mapped/tsconfig.json",
             R"({"compilerOptions": {"paths": {"~/*": ["../../common/*"]}}})");
  box_.write("packages/mapped/src/index.ts", "export * from '~/names';\n");
  box_.write("common/names.ts", "export const a = 1, b = 1;\n");
  fork();
  write("export interface Row { id: string }\n");
  box_.write("common/names.ts", "export const a = 1;\n");
  box_.write("packages/plugin/src/index.ts", plugin + "export const more = 1;\n");
  const Value report = check().json();
  std::map<std::string_view, std::string_view> measured;
  for (const Value& package : report["packages"].items()) {
    measured[package["name"].as_string()] = package["measured"].as_string();
  }
  EXPECT_EQ(measured["lib"], "major");
  EXPECT_EQ(measured["shows"], "major");
  EXPECT_EQ(measured["mapped"], "major");
  EXPECT_EQ(measured["plugin"], "minor");
  EXPECT_NE(measured["hides"], "major");
}

TEST_F(TypeScriptRepository, NoWayOfImportingASiblingHidesItsBreak) {
  const std::string use = "\nexport declare function get(): Order;";
  const std::vector<std::pair<std::string, std::string>> users{
      {"commented", "import {\n  // the buyer's (see docs)\n  Order } from 'lib';"},
      {"deep", "import { Order } from 'lib/src/hidden';"},
      {"relative", "import { Order } from '../../lib/src/hidden';"}};
  for (const auto& [name, import] : users) {
    add_package(name, R"(, "dependencies": {"lib": "workspace:*"})");
    box_.write("packages/" + name + "/src/index.ts", import + use);
  }
  const auto declare = [this](std::string_view text) {
    write(text);
    box_.write("packages/lib/src/hidden.ts", text);
  };
  declare("export interface Order { a: 1; b: 1 }");
  fork();
  declare("export interface Order { a: 1 }");
  EXPECT_TRUE(ends(check(), 1,
                   {"commented needs a major", "deep needs a major", "relative needs a major"}));
}

TEST_F(TypeScriptRepository, AMissingDependencyBlindsOnlyWhatIsInferredFromIt) {
  const std::string head =
      "import { make, type Thing } from 'maker';\nexport const same = make(0);\n";
  write(head +
        "export const spread = { ...make(1) };\nexport declare function f(a: Thing | 1): void;\n");
  fork();
  write(head +
        "export const spread = { ...make(1) };\nexport declare function f(b: 1 | Thing): void;\n");
  EXPECT_TRUE(ends(check(), 0));
  write(head +
        "export const spread = { ...make('') };\nexport declare function f(a: Thing | 1): void;\n");
  const Outcome blind = check();
  EXPECT_TRUE(ends(blind, 3, {"`spread`", "install `maker`"}));
  EXPECT_FALSE(blind.says("`same`"));

  box_.write("node_modules/maker/index.d.ts",
             "export interface Thing { t: 1 }\nexport function make<T>(made: T): { made: T };\n");
  EXPECT_EQ(check().finding("ts-result-widened")["member"].as_string(), "spread.made");
}

TEST_F(TypeScriptRepository, AJsxElementHasTheTypeThatTheInstalledRuntimeGivesIt) {
  box_.write("node_modules/react/jsx-runtime.d.ts",
             "export namespace JSX { interface Element { key: string } }\n");
  box_.write("packages/lib/src/index.tsx", "export const row = () => <b />;\n");
  fork();
  box_.write("packages/lib/src/index.tsx",
             "export const row = () => (Date.now() ? <b /> : null);\n");
  EXPECT_EQ(check().finding("ts-result-widened")["member"].as_string(), "row()");
}

TEST_F(TypeScriptRepository, ACopyForRequireIsCoveredWithItsOriginal) {
  box_.write("packages/lib/package.json",
             R"({"name": "lib", "version": "1.0.0",
                 "exports": {"import": "./index.mjs", "require": "./index.cjs"}})");
  const auto declare = [this](std::string_view text) {
    box_.write("packages/lib/index.d.mts", text);
    box_.write("packages/lib/index.d.cts", text);
  };
  declare("export declare const a: string[];\n");
  fork();
  declare("export declare const a: Array<string>;\n");
  const Outcome outcome = box_.run_semproof({"check"});
  EXPECT_TRUE(ends(outcome, 0));
  EXPECT_FALSE(outcome.says("not covered")) << outcome;
}

TEST_F(TypeScriptRepository, TwoMissingTypesAreNotTakenToDiffer) {
  const std::string head =
      "import type { Tree as A } from 'a';\nimport type { Tree as B } from 'b';\n";
  write(head + "export declare function f(tree: A | B | { id?: 1 }): void;\n");
  fork();
  write(head + "export declare function f(tree: A | (A & { id?: 1 })): void;\n");
  const Outcome outcome = check();
  EXPECT_TRUE(ends(outcome, 3, {"install"}));
  EXPECT_FALSE(outcome.says("unknown, unknown"));
}

TEST_F(TypeScriptRepository, WhatCannotBeReadIsNamedAndTheRestIsJudged) {
  write("export * from './a';\nexport * from 'gone';\nexport const b = 1;\n");
  box_.write("packages/lib/src/a.ts", "export const a = 1;\n");
  fork();
  write("export * from './a';\n");
  box_.write("packages/lib/src/a.ts", "\nexport const a = (;\n");
  const Outcome outcome = box_.run_semproof({"check"});
  EXPECT_TRUE(
      ends(outcome, 1, {"src/a.ts:2:19", "does not parse", "`gone`", "`b` is no longer exported"}));
}

TEST_F(TypeScriptRepository, AnEntryPointThatIsNotFoundCanBeNamed) {
  box_.write("packages/lib/code/all.ts", "export const a = 1, b = 1;\n");
  fork();
  box_.write("packages/lib/code/all.ts", "export const a = 1;\n");
  EXPECT_TRUE(ends(check(), 3, {"the source of the entry point `lib`", "semproof.yaml"}));
  const std::string config =
      "version: 1\ntypescript:\n  entries: {lib: packages/lib/code/all.ts}\n";
  box_.write("semproof.yaml", config + "  seconds: 0.001\n");
  box_.write("packages/lib/code/all.ts", "export const a = 1; // With a limit.\n");
  EXPECT_TRUE(ends(check(), 3, {"typescript.seconds"}));
  box_.write("semproof.yaml", config);
  EXPECT_TRUE(ends(check(), 1, {"ts-export-removed"}));
}

TEST_F(TypeScriptRepository, WhatIsNamedOrChangedInVainIsSaidSo) {
  write("export const a = 1;\n");
  box_.write("packages/lib/extra/other.d.ts", "export const b: 1;\n");
  box_.write(
      "semproof.yaml",
      "version: 1\ntypescript: {entries: {lib/a: nope.ts, lob: packages/lib/extra/other.d.ts}}");
  fork();
  box_.write("packages/lib/extra/other.d.ts", "export {};\n");
  EXPECT_TRUE(ends(check(), 0,
                   {"no entry point leads to it", "`nope.ts` does not exist",
                    "`lob`, since no package has that name"}));
}

TEST_F(TypeScriptRepository, WithoutNodeADeclaredBreakIsNotCalledOverstated) {
  write("export const a = 1;\n");
  fork();
  write("export {};\n");
  box_.write(".changeset/fix.md", "---\n\"lib\": patch\n---\n\nFix.\n\nContract: narrowing\n");
  const Outcome outcome = check_without_node();
  EXPECT_EQ(outcome.status, 3) << outcome;
  EXPECT_FALSE(contains(outcome.out, "goes beyond") || contains(outcome.out, "no contract reads"))
      << outcome;
}

TEST_F(TypeScriptRepository, ADependencyThatTheApiShowsIsNamedWhenItsVersionChanges) {
  write(
      "import type { Thing } from 'shown';\nimport { run } from 'used';\nexport function f(): "
      "Thing {\n  return run();\n}\n");
  add_package("lib", R"(, "dependencies": {"shown": "1.0.0", "used": "1.0.0"})");
  fork();
  add_package("lib", R"(, "dependencies": {"shown": "1.1.0", "used": "1.1.0"})");
  EXPECT_TRUE(ends(check_without_node(), 0, {"shows types of shown, of which"}));
}

TEST_F(TypeScriptRepository, DocsThatNameAChangedMemberAreListed) {
  write("export interface Options { retryLimit?: number }\n");
  box_.write("docs/use.md", "Set `retryLimit` to 3.\n");
  fork();
  write("export interface Options {}\n");
  EXPECT_TRUE(ends(box_.run_semproof({"docs-drift"}), 0, {"docs/use.md:1", "member `retryLimit`"}));
}

TEST_F(TypeScriptRepository, InitCountsTypesAsAContractAndNamesPlainJavaScript) {
  write("export const a = 1, b = 1;\n");
  box_.write("packages/plain/package.json", R"({"name": "plain", "main": "index.js"})");
  box_.write("packages/plain/index.js", "exports.a = 1;\n");
  EXPECT_TRUE(ends(box_.run_semproof({"init"}), 0, {"1 contract", "is measured: plain"}));
  fork();
  box_.write("packages/plain/index.js", "exports.b = 1;\n");
  EXPECT_TRUE(ends(check(), 0, {"uncovered"}));
  write("export const a = 1;\n");
  EXPECT_TRUE(ends(check(), 1, {"ts-export-removed"}));
}

TEST_F(TypeScriptRepository, DiffTakesDeclarationFilesRevisionsAndTarballs) {
  write("export const a = 1, b = 1;\n");
  box_.write("old/api.d.ts", "export * from './more';\n");
  box_.write("old/more.d.ts", "export declare const b: 1;\n");
  fork();
  box_.run({"tar", "czf", "old.tgz", "-C", "packages", "lib"});
  write("export const a = 1;\n");
  box_.write("new.d.ts", "export {};\n");
  for (const auto& [before, after] : {std::pair("old/api.d.ts", "new.d.ts"),
                                      {"main:old/api.d.ts", "new.d.ts"},
                                      {"main:packages/lib", "packages/lib"},
                                      {"old.tgz", "packages/lib"}}) {
    EXPECT_TRUE(ends(box_.run_semproof({"diff", before, after}), 1, {"`b` is no longer exported"}))
        << before;
  }
}

TEST(TypeScriptDiff, ALoneFileMayLieOutsideTheCurrentFolder) {
  const Sandbox here;
  const Sandbox elsewhere;
  elsewhere.write("more.d.ts", "export declare const b: 1;\n");
  const std::string before = elsewhere.write("api.d.ts", "export * from './more';\n");
  here.write("api.d.ts", "export {};\n");
  EXPECT_TRUE(
      ends(here.run_semproof({"diff", before, "api.d.ts"}), 1, {"`b` is no longer exported"}));
}

TEST(TypeScriptDemo, ShowsATypeScriptBreakBesideTheSchemas) {
  const Sandbox box;
  for (const std::string side : {"base", "head"}) {
    box.copy_from(source_path("tests/examples/understated-break/" + side));
    box.copy_from(source_path("tests/examples/typescript-break/" + side));
    if (side == "base") {
      box.fork();
    }
  }
  EXPECT_TRUE(
      ends(box.run_semproof({"check"}), 1,
           {"@depot/api needs a major", "@depot/client needs a major", "ts-result-widened"}));
}

}  // namespace
}  // namespace semproof::testing
