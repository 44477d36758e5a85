#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "tests/support/sandbox.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

using Texts = std::vector<std::string>;

std::string manifest(std::string_view fields, std::string_view name = "p",
                     std::string_view version = "1.0.0") {
  return fmt::format(R"({{"name": "{}", "version": "{}"{}{}}})", name, version,
                     fields.empty() ? "" : ",\n", fields);
}

/// Both sides have the same `files` beside their package.json.
Outcome diff(std::string_view before, std::string_view after, const Texts& files = {}) {
  const Sandbox box;
  box.write("old/package.json", manifest(before));
  box.write("new/package.json", manifest(after));
  for (const std::string& file : files) {
    box.write("old/" + file, "{}");
    box.write("new/" + file, "{}");
  }
  return box.report({"diff", "old", "new", "--kind", "manifest"});
}

/// Each finding as its rule and its witness: "name-removed p/util import+node".
std::set<std::string> summary(const Outcome& outcome) {
  std::set<std::string> lines;
  const Value report = outcome.json();
  for (const Value& finding : report["findings"].items()) {
    Texts parts{std::string(finding["rule"].as_string())};
    for (const Member& member : finding["witness"].members()) {
      parts.push_back(member.value.is_null() ? "none" : join(strings_of(member.value), "+"));
    }
    lines.insert(join(parts, " "));
  }
  return lines;
}

struct Case {
  std::string before;
  std::string after;
  std::set<std::string> findings;
  Texts files{};
};

void expect_findings(const std::vector<Case>& cases) {
  for (const Case& each : cases) {
    EXPECT_EQ(summary(diff(each.before, each.after, each.files)), each.findings)
        << each.before << " to " << each.after;
    EXPECT_EQ(summary(diff(each.after, each.after + R"(, "keywords": [])", each.files)),
              std::set<std::string>())
        << each.after;
  }
}

TEST(Manifest, AnotherSpellingOfTheSameExportsIsNoChange) {
  expect_findings({
      {R"("exports": "./a.js")", R"("exports": {".": {"default": ["./a.js"]}})", {}},
      {R"("exports": {"import": "./a.js", "require": "./a.js"})", R"("exports": "./a.js")", {}},
      {R"("exports": {"types": "./a.d.ts", "import": "./a.mjs", "require": "./a.js"})",
       R"("exports": {"import": {"types": "./a.d.ts", "default": "./a.mjs"},
                      "require": {"types": "./a.d.ts", "default": "./a.js"}})",
       {}},
      {R"("exports": {"./*": "./lib/*.js"})",
       R"("exports": {"./a": "./lib/a.js"})",
       {},
       {"lib/a.js"}},
      {R"("main": "lib/index", "types": "lib/index.d.ts")", R"("main": "./lib/index.js")", {}},
      {R"("main": "index.js")", R"("license": "MIT")", {}, {"index.js"}},
      {R"("bin": "cli.js")", R"("bin": {"p": "./cli.js"})", {}},
      {R"("exports": "./a.js")",
       R"("exports": "./src/a.ts", "publishConfig": {"exports": "./a.js"})",
       {}},
  });
}

TEST(Manifest, WhatResolvedAndNoLongerDoesBreaks) {
  expect_findings({
      {R"("exports": {"node": "./a.js", "require": null})",
       R"("exports": {"require": null, "node": "./a.js"})",
       {"name-removed p node+require"}},
      {R"("exports": {"./*": "./d/*.js"})",
       R"("exports": {"./*": "./d/*.js", "./in/*": null})",
       {"name-removed p/in/example import+node"}},
      {R"("exports": {"./*": "./d/*.js"})",
       R"("exports": {"./*": "./d/*.js", "./a": {"import": "./d/a.js"}})",
       {"name-removed p/a node+require"}},
      {R"("exports": {"./*": "./d/*.js"})",
       R"("exports": {"./*": "./d/*"})",
       {"name-removed p/example import+node", "name-added p/example.js import+node"}},
      {R"("exports": {"./*": "./d/*.js"})",
       R"("exports": {"./*": "./d/open/*.js"})",
       {"name-removed p/a import+node", "name-added p/b import+node"},
       {"d/a.js", "d/open/b.js"}},
      {R"("exports": "./a.js")",
       R"("exports": "a.js")",
       {"name-removed p import+node", "entry-point-invalid"}},
      {R"("exports": {".": "./a.js"})",
       R"("exports": {".": "./a.js", "import": "./a.js"})",
       {"name-removed p import+node", "entry-point-invalid"}},
      {R"("exports": {"browser": "./b.js", "node": "./a.js"})",
       R"("exports": {"node": "./a.js"})",
       {"name-removed p browser+import"}},
      {R"("main": "a.js")", R"("exports": "./a.js")", {"name-removed p/package.json import+node"}},
      {R"("main": "dist/a.js")", R"("module": "dist/a.js")", {"name-removed p import+node"}},
      {R"("main": "lib/a.js")",
       R"("main": "lib/b.js")",
       {"name-removed p import+node"},
       {"lib/a.js"}},
      {R"("main": "dist/a.js", "types": "types/a.d.ts")",
       R"("main": "dist/a.js")",
       {"name-removed p import+node+types"}},
      {R"("publishConfig": {"bin": {"a": "a.js"}})",
       R"("publishConfig": {"bin": {"b": "a.js"}})",
       {"name-removed a bin", "name-added b bin"}},
      {R"("exports": {"./a": "./d/a.js"})",
       R"("exports": {"./*": "./d/*.js"})",
       {"name-added p/example import+node"}},
  });
}

TEST(Manifest, ACommonJsEntryThatBecomesAModuleBreaks) {
  const std::set<std::string> esm_only{"entry-point-esm-only p node+require"};
  expect_findings({
      {R"("main": "a.js")", R"("main": "a.js", "type": "module")", esm_only},
      {R"("exports": {"import": "./a.mjs", "require": "./a.cjs"})", R"("exports": "./a.mjs")",
       esm_only},
      {R"("main": "a.js")", R"("main": "a.cjs", "type": "module")", {}},
      {R"("main": "cjs/a.js")",
       R"("main": "cjs/a.js", "type": "module")",
       {},
       {"cjs/a.js", "cjs/package.json"}},
      {R"("exports": "./dist/a.js")",
       R"("type": "module", "exports": {"import": "./dist/esm/a.js", "require": "./dist/cjs/a.js"})",
       {}},
  });
}

TEST(Manifest, RequirementsAreComparedAsSets) {
  const std::string react = R"("peerDependencies": {"react": "^18"})";
  const std::string optional = react + R"(, "peerDependenciesMeta": {"react": {"optional": true}})";
  expect_findings({
      {R"("engines": {"node": ">=18"})",
       R"("engines": {"node": ">=22"})",
       {"engine-narrowed node 18.0.0"}},
      {"", R"("engines": {"node": ">=18"})", {"engine-narrowed node 17.0.0"}},
      {R"("engines": {"node": "20.x"})",
       R"("engines": {"node": "^20 || ^22"})",
       {"engine-widened node 22.0.0"}},
      {R"("engines": {"node": ">=18"})", R"("engines": {"node": "18 - 20 || >20"})", {}},
      {R"("peerDependencies": {"react": "^17 || ^18"})",
       R"("peerDependencies": {"react": "^18 || ^19"})",
       {"peer-narrowed react 17.0.0", "peer-widened react 19.0.0"}},
      {optional, react, {"peer-narrowed react none"}},
      {react, optional, {"peer-widened react none"}},
      {"", react, {"peer-narrowed react none"}},
      {"", optional, {"peer-widened react none"}},
      {react, R"("license": "MIT")", {"peer-widened react none"}},
      {"", R"("os": ["!win32"])", {"platform-dropped os win32"}},
      {R"("os": ["!win32"])", R"("os": ["linux", "darwin"])", {"platform-dropped os freebsd"}},
      {R"("cpu": "x64")", R"("cpu": ["arm64", "x64"])", {"platform-added cpu arm64"}},
      {R"("libc": ["any"])", R"("libc": ["glibc"])", {"platform-dropped libc musl"}},
  });
  const Value finding = diff(R"("engines": {"node": ">=18"})", R"("engines": {"node": ">=22"})")
                            .finding("engine-narrowed");
  EXPECT_EQ(finding["line"].as_integer(), 2);
  EXPECT_EQ(finding["column"].as_integer(), 21);
}

TEST(Manifest, ARangeThatDoesNotParseIsNotAPass) {
  EXPECT_TRUE(ends(diff(R"("engines": {"node": ">=18"})", R"("engines": {"node": "twenty"})"), 3,
                   {"package.json", "twenty", "does not parse", "write a range"}));
  EXPECT_TRUE(ends(diff("", R"("engines": ["node >=18"])"), 3, {"an object of ranges"}));
  EXPECT_TRUE(ends(diff(R"("peerDependencies": {"a": "next"})",
                        R"("peerDependencies": {"a": "next"}, "keywords": [])"),
                   0));
}

TEST(Manifest, AMapPastALimitIsNotMeasured) {
  std::string patterns = R"("./a": "./a.js")";
  std::string conditions = R"("default": "./a.js")";
  for (int index = 0; index < 200; ++index) {
    patterns += fmt::format(R"(, "./p{0}/*.e{0}": "./d/*.js")", index);
    conditions = fmt::format(R"("a{0}": {{"b{0}": "./a.js"}}, {1})", index, conditions);
  }
  const std::string before = R"("exports": {"./a": "./a.js"})";
  EXPECT_TRUE(ends(diff(before, R"("exports": {)" + patterns + "}"), 3, {"too many patterns"}));
  EXPECT_TRUE(ends(diff(before, R"("exports": {"./a": {)" + conditions + "}}"), 3,
                   {"4096 sets of conditions"}));
}

TEST(Manifest, FingerprintsAreThoseOfTheFirstRelease) {
  const Outcome outcome = diff(
      R"("bin": {"a": "a.js"}, "exports": {".": {"import": "./a.mjs", "require": "./a.js"},
                                           "./gone": "./g.js", "./shut": "./s.js"})",
      R"("exports": {".": {"import": "./a.mjs"}, "./new": "./n.js", "./shut": null})");
  const Value report = outcome.json();
  std::set<std::string> fingerprints;
  for (const Value& finding : report["findings"].items()) {
    fingerprints.emplace(finding["fingerprint"].as_string());
  }
  EXPECT_EQ(fingerprints, (std::set<std::string>{"f5ef02554e42", "ed92ac5332f9", "fe36e28b0693",
                                                 "9f3673a3a402", "799a97262db8", "383bbd9d1538"}));
}

TEST(Manifest, TheKindSurfaceStillReadsAPackageJson) {
  const Sandbox box;
  box.write("old/package.json", manifest(R"("exports": {"./a": "./a.js", "./b": "./b.js"})"));
  box.write("new/package.json", manifest(R"("exports": {"./a": "./a.js"})"));
  EXPECT_TRUE(
      ends(box.run_semproof({"diff", "old", "new", "--kind", "surface"}), 1, {"name-removed"}));
}

/// A workspace in which `lib` has fields, and `core` is its sibling.
class ManifestInWorkspace : public ::testing::Test {
 protected:
  ManifestInWorkspace() {
    box.write("package.json", R"({"name": "root", "private": true, "workspaces": ["packages/*"]})");
    box.write(".changeset/config.json", "{}");
    core("1.4.0");
  }

  void core(std::string_view version) const {
    box.write("packages/core/package.json", manifest("", "core", version));
  }
  void lib(std::string_view fields) const {
    box.write("packages/lib/package.json", manifest(fields, "lib"));
  }
  void peer(std::string_view range, std::string_view name = "core") const {
    lib(fmt::format(R"("peerDependencies": {{"{}": "{}"}})", name, range));
  }
  [[nodiscard]] Outcome check(std::string_view bumps = "lib: patch") const {
    box.write(".changeset/a.md", fmt::format("---\n{}\n---\n\nA change.\n", bumps));
    return box.report({"check"});
  }
  [[nodiscard]] Value coverage_of_lib() const {
    const Value report = check().json();
    const auto rows = report["coverage"].items();
    const Value* row = first_of(rows, [](const Value& each) {
      return each["file"].as_string() == "packages/lib/package.json";
    });
    return row != nullptr ? *row : Value();
  }

  Sandbox box;
};

TEST_F(ManifestInWorkspace, ARangeThatTheReleaseToolWritesIsNotTheAuthors) {
  peer("^1.0.0");
  box.fork();
  peer("workspace:^");
  EXPECT_TRUE(ends(check(), 0));
  peer("^1.5.0");
  EXPECT_TRUE(ends(check(), 0));
  peer("^1.4.0");
  EXPECT_TRUE(ends(check(), 1, {"peer-narrowed"}));
  EXPECT_TRUE(ends(check("lib: patch\ncore: patch"), 0));
  peer("workspace:*");
  EXPECT_TRUE(ends(check(), 1, {"peer-narrowed"}));
  core("2.0.0");
  peer("^2.0.0");
  EXPECT_FALSE(check().says("peer-narrowed"));
}

TEST_F(ManifestInWorkspace, ARangeInACatalogIsLookedUp) {
  box.write("pnpm-workspace.yaml",
            "packages: [packages/*]\ncatalog: {react: 18.x}\ncatalogs: {new: {react: ^18.2}}\n");
  peer("^18", "react");
  box.fork();
  peer("catalog:", "react");
  EXPECT_TRUE(ends(check(), 0));
  peer("catalog:new", "react");
  EXPECT_TRUE(ends(check(), 1, {"peer-narrowed", "18.0.0"}));
}

TEST_F(ManifestInWorkspace, APeerIsMeasuredAgainWhenOnlyItsCatalogChanges) {
  peer("catalog:", "react");
  const std::string root = R"({"name": "root", "private": true, "workspaces": )";
  for (const auto& [file, text] : std::map<std::string, std::string>{
           {"pnpm-workspace.yaml", "catalog: {react: RANGE}"},
           {".yarnrc.yml", "catalog: {react: RANGE}"},
           {"package.json",
            root + R"({"packages": ["packages/*"], "catalog": {"react": "RANGE"}}})"}}) {
    box.write(file, replace_all(text, "RANGE", "^17 || ^18"));
    const std::string base = box.commit();
    box.write(file, replace_all(text, "RANGE", "^18"));
    EXPECT_TRUE(ends(box.report({"check", "--base", base}), 1, {"peer-narrowed", "17.0.0"}))
        << file;
    box.write(file, replace_all(text, "RANGE", "17.x || 18.x"));
    EXPECT_TRUE(ends(box.report({"check", "--base", base}), 0)) << file;
    box.write(file, file == "package.json" ? root + R"(["packages/*"]})" : "{}");
  }
}

TEST_F(ManifestInWorkspace, ItIsMeasuredAgainWhenOnlyAFileThatItNamesGoes) {
  lib(R"("type": "module", "bin": "cli.js", "exports": {".": "./cjs/a.js", "./b": "./b.js"})");
  for (const char* file : {"cli.js", "cjs/a.js", "b.js", "inner.js", "cjs/package.json"}) {
    box.write(fmt::format("packages/lib/{}", file), "{}");
  }
  box.fork();
  for (const auto& [file, rule] : {std::pair{"packages/lib/cli.js", "name-removed"},
                                   {"packages/lib/b.js", "name-removed"},
                                   {"packages/lib/cjs/package.json", "entry-point-esm-only"}}) {
    box.remove(file);
    EXPECT_TRUE(ends(check(), 1, {rule})) << file;
    box.write(file, "{}");
  }
  box.remove("packages/lib/inner.js");
  EXPECT_TRUE(ends(check(), 0));
}

TEST_F(ManifestInWorkspace, AFieldThatIsNotComparedLeavesTheFileUncovered) {
  lib(R"("main": "dist/a.js")");
  box.fork();
  lib(R"("main": "dist/a.js", "description": "A", "scripts": {"test": "a"}, "devDependencies": {"a": "1"})");
  EXPECT_EQ(coverage_of_lib()["status"].as_string(), "measured");
  for (const auto& [fields, reason] :
       {std::pair{R"("main": "dist/a.js", "dependencies": {"a": "1"})", "`dependencies`"},
        {R"("main": "dist/a.js", "scripts": {"postinstall": "a"})", "`scripts`"},
        {R"("main": "dist/a.js", "files": ["lib"])", "`files`"},
        {R"("main": "dist/b.js")", "the files behind `.`"}}) {
    lib(fields);
    const Value row = coverage_of_lib();
    EXPECT_EQ(row["status"].as_string(), "uncovered") << fields;
    EXPECT_TRUE(contains(row["reason"].as_string(), reason)) << to_json(row);
  }
}

}  // namespace
}  // namespace semproof::testing
