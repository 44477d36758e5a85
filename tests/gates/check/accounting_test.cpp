// Every changed file is measured or named, and a branch cannot excuse itself.

#include <algorithm>
#include <array>
#include <map>

#include "tests/gates/check/fixture.h"

namespace semproof::testing {
namespace {

using Statuses = std::map<std::string, std::string>;

constexpr std::string_view kCrd =
    "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec: {group: a}\n";

std::string api_with(const std::string& schema) {
  return "openapi: 3.1.0\ninfo: {title: t, version: 1.0.0}\npaths:\n  /pets:\n    get:\n"
         "      responses:\n        '200':\n          description: ok\n"
         "          content: {application/json: {schema: " +
         schema + "}}\n";
}

class Accounting : public Check {
 protected:
  [[nodiscard]] Statuses statuses() const {
    Statuses found;
    const Value report = box.report({"check"}).json();
    for (const Value& row : report["coverage"].items()) {
      found.emplace(row["file"].as_string(), row["status"].as_string());
    }
    return found;
  }

  void make_workspace() const {
    box.remove("order.schema.json");
    box.write("package.json", R"({"name": "root", "private": true, "workspaces": ["p/*"]})");
    box.write("p/api/package.json", R"({"name": "api", "version": "1.2.0"})");
    box.write("p/web/package.json", R"({"name": "web", "private": true})");
    box.write("p/api/s/order.json", kWide);
  }
};

TEST_F(Accounting, EachChangedFileHasOneRow) {
  box.write("src/old.py", "a");
  box.fork();
  declare("minor");
  change(kWide);
  box.git({"mv", "src/old.py", "src/new.py"});
  const Statuses expected{{".changeset/a.md", "irrelevant"},
                          {".github/a.schema.json", "irrelevant"},
                          {"examples/a.schema.json", "irrelevant"},
                          {"README.md", "irrelevant"},
                          {"api.spec.yaml", "uncovered"},
                          {"order.schema.json", "measured"},
                          {"src/a.test.js", "irrelevant"},
                          {"src/commands/test/run.py", "uncovered"},
                          {"src/new.py", "uncovered"},
                          {"src/old.py", "uncovered"},
                          {"src/prompt.md", "uncovered"},
                          {"tests/a.schema.json", "irrelevant"}};
  for (const auto& [path, status] : expected) {
    if (!box.exists(path) && path != "src/old.py") {
      box.write(path, "a: 1");
    }
  }
  EXPECT_EQ(statuses(), expected);
}

TEST_F(Accounting, WhatAPackageOffersOrCopiesIsNotIrrelevant) {
  box.write("package.json", R"({"name": "api", "version": "1.2.0", "bin": "./docs/serve.js",
    "exports": {".": "./eslint.config.js", "./test": "./test/index.js", "./*": "./src/*.js"}})");
  box.fork();
  const Statuses expected{{".prettierrc", "irrelevant"},
                          {"docs/serve.js", "uncovered"},
                          {"e2e/run.js", "irrelevant"},
                          {"eslint.config.js", "uncovered"},
                          {"src/a.test.js", "irrelevant"},
                          {"src/vitest.js", "uncovered"},
                          {"templates/app/.github/ci.txt", "uncovered"},
                          {"templates/app/page.md", "uncovered"},
                          {"test/fake.js", "uncovered"},
                          {"vitest.js", "uncovered"},
                          {"vitest.unit.config.js", "irrelevant"}};
  for (const auto& [path, status] : expected) {
    box.write(path, "1");
  }
  EXPECT_EQ(statuses(), expected);
}

TEST_F(Accounting, ALibraryWhoseWorkspacesAreOnlyItsSiteHasItsTypesMeasured) {
  box.remove(".changeset/config.json");
  box.write("package.json",
            R"({"name": "api", "version": "1.2.0", "types": "a.d.ts", "workspaces": ["site"]})");
  box.write("site/package.json", R"({"name": "site", "private": true})");
  box.write("a.d.ts", "export declare const a: 1, b: 2;");
  box.fork();
  box.write("a.d.ts", "export declare const a: 1;");
  EXPECT_TRUE(ends(check(), 1, {"api needs a major"}));
}

TEST_F(Accounting, ASettingThatLetsMorePassIsShownEvenInAFirstConfiguration) {
  box.fork();
  for (const char* setting : {"policy: launch-window", "openapi: {tolerant-clients: true}",
                              "behaviour: {noise: [{pointer: /total}]}"}) {
    configure(setting);
    EXPECT_TRUE(ends(check(), 0, {"config-changed"})) << setting;
  }
  configure("policy: semver\ndiscover: true");
  EXPECT_FALSE(check().says("config-changed"));
}

TEST_F(Accounting, AnUncoveredChangeMakesTheLevelALowerBound) {
  box.fork();
  declare("major");
  EXPECT_TRUE(ends(check(), 0, {"level-overstated"}));
  box.write("src/open.py", "def open(path, mode): ...");
  const Outcome outcome = box.report({"check"});
  EXPECT_EQ(outcome.rules(), std::vector<std::string>{});
  EXPECT_EQ(outcome.json()["packages"].items()[0]["uncovered"], Value::integer(1));
  EXPECT_TRUE(ends(check(), 0, {"1 file not covered"}));
  EXPECT_TRUE(ends(check({"--require-coverage"}), 3, {"src/open.py", "[change-uncovered]"}));
}

TEST_F(Accounting, WhatASiblingHidesCanReachThePackagesThatUseIt) {
  make_workspace();
  box.write("p/api/package.json",
            R"({"name": "api", "version": "1.2.0", "dependencies": {"web": "workspace:*"}})");
  box.fork();
  declare("major");
  box.write("p/web/main.py", "changed");
  EXPECT_FALSE(check().says("level-overstated"));
}

TEST_F(Accounting, TheListOfIrrelevantFilesCanBeAmended) {
  configure("irrelevant: [scripts, '!docs/shipped']");
  box.fork();
  box.write("scripts/a.proto", "message A {}");
  box.write("docs/shipped/a.md", "a");
  EXPECT_EQ(statuses(),
            (Statuses{{"docs/shipped/a.md", "uncovered"}, {"scripts/a.proto", "irrelevant"}}));
}

TEST_F(Accounting, WhatMayBeAContractAndIsNotUnderstoodIsNotMeasured) {
  const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize ";
  const std::vector<std::array<std::string, 3>> files{
      {"a.schema.json", "// Old.\n{}", "// New.\n{}"},
      {"b.json", R"({"type": "string"})", R"({"type": "string",)"},
      {"c.yaml", "# Ours.\nopenapi: 3.0.3\na: [", "# Ours.\nopenapi: 3.0.3\nb: ["},
      {"d.yaml", "openapi: 3.0.3\npaths: {}\npaths: {}", "openapi: 3.0.3\ninfo: 1\ninfo: 2"},
      {"e.json", pointer + "1\n", pointer + "2\n"},
      {"f.yaml", pointer + "1\n", pointer + "2\n"},
      {"g.json",
       R"({"$schema": "https://x.test/meta", "type": "string", "unit": "kg", "enum": ["a"]})",
       R"({"$schema": "https://x.test/meta", "type": "string", "unit": "g", "enum": ["a"]})"},
      {"h.yaml", std::string(kCrd), std::string(kCrd) + "status: {}\n"},
      {"i.yaml", "kind: Service\n---\n" + std::string(kCrd),
       "kind: Role\n---\n" + std::string(kCrd)},
      {"j.yaml", "asyncapi: 3.0.0\ninfo: {title: a}", "asyncapi: 3.0.0\ninfo: {title: b}"},
      {"k.proto", "message A { int32 a = 1; }", "message A {}"},
      {"l.graphql", "type Query { a: Int }", "type Query { b: Int }"}};
  for (const auto& [path, before, after] : files) {
    box.write(path, before);
  }
  box.fork();
  for (const auto& [path, before, after] : files) {
    box.write(path, after);
    declare("minor");
    EXPECT_TRUE(ends(check(), 3, {path, "[contract-unmeasured]"})) << path;
    EXPECT_EQ(statuses().at(path), "unreadable");
    declare("major");
    EXPECT_TRUE(ends(check(), 0, {"1 file not read"})) << path;
    box.write(path, before);
  }
}

TEST_F(Accounting, ANewFileThatIsNotUnderstoodCanOnlyAdd) {
  box.fork();
  box.write("crd.yaml", kCrd);
  declare("patch");
  EXPECT_TRUE(ends(check(), 3, {"Kubernetes CRD"}));
  declare("minor");
  EXPECT_TRUE(ends(check(), 0));
}

TEST_F(Accounting, UnmeasuredMayBeOnlyAWarning) {
  configure("unmeasured: warn");
  box.write("crd.yaml", kCrd);
  box.fork();
  box.remove("crd.yaml");
  EXPECT_TRUE(ends(check(), 0, {"NOT MEASURED"}));
  EXPECT_TRUE(ends(box.run_semproof({"diff", ".changeset", ".changeset"}), 0, {"NOT MEASURED"}));
  change(kNarrow);
  EXPECT_TRUE(ends(check(), 1));
}

TEST_F(Accounting, WhatOnlyLooksLikeAContractStopsNothing) {
  const auto write_all = [&](const std::string& word) {
    box.write("origins.json", R"({"entry": ".", "exports": {")" + word + R"(": "a.ts"}})");
    box.write("form.json", R"({"anyOf": [")" + word + R"("]})");
    box.write("chart/templates/a.yaml", "{{- if .On }}\ntype: {{ ." + word + " }}\nitems: []");
    box.write("tsconfig.json", "// " + word + "\n{}");
    box.write("queries.graphql", "query { " + word + " }");
  };
  write_all("open");
  box.write("unused.schema.json", R"({"$ref": "gone.json"})");
  box.write("broken.schema.json", R"({"$ref": "gone.json")");
  box.fork();
  write_all("close");
  EXPECT_TRUE(ends(check(), 0, {"5 files not covered"}));
  change(kNarrow);
  EXPECT_TRUE(ends(check(), 1, {"value-refused"}));
}

TEST_F(Accounting, ABrokenContractHidesNoOtherAndLeavesItsPartsUnread) {
  box.write("a.schema.json", R"({"allOf": [{"$ref": "gone.json"}, {"$ref": "part.json"}]})");
  box.write("part.json", R"({"title": "a"})");
  box.fork();
  box.write("part.json", R"({"title": "b"})");
  change(kNarrow);
  EXPECT_EQ(statuses(), (Statuses{{"order.schema.json", "measured"}, {"part.json", "unreadable"}}));
}

TEST_F(Accounting, ASetKindMakesNoSchemaOfACrd) {
  box.write("a.yaml", kCrd);
  box.write("b.yaml", std::string(kCrd) + "status: {}\n");
  EXPECT_TRUE(ends(box.run_semproof({"diff", "a.yaml", "b.yaml", "--kind=schema"}), 3, {"CRD"}));
}

TEST_F(Accounting, AFragmentTakesItsRoleFromItsDescription) {
  box.write("openapi.yaml", api_with("{$ref: models/pet.yaml}"));
  box.write("models/pet.yaml", "type: object\nproperties: {name: {type: string}}\n");
  configure("discover: true\ncontracts: [{path: openapi.yaml}]");
  box.fork();
  declare("patch");
  box.write("models/pet.yaml", box.read("models/pet.yaml") + "required: [name]\n");
  EXPECT_TRUE(ends(check(), 0));
  EXPECT_EQ(statuses().at("models/pet.yaml"), "measured");
  box.write("models/pet.yaml", "type: object\nproperties: {name: {type: integer}}\n");
  EXPECT_TRUE(ends(check(), 1, {"level-understated"}));
}

TEST_F(Accounting, AFileIsItsOwnContractEvenIfADescriptionBorrowsFromIt) {
  box.write("openapi.yaml", api_with("{$ref: 'sku.json#/$defs/Sku'}"));
  box.write("sku.json", R"({"enum": [1, 2], "$defs": {"Sku": {"type": "string"}}})");
  box.fork();
  declare("minor");
  box.write("sku.json", R"({"enum": [1], "$defs": {"Sku": {"type": "string"}}})");
  EXPECT_TRUE(ends(check(), 1, {"value-refused"}));
}

TEST_F(Accounting, AContractIsMeasuredAgainWhenALinkOnItsWayChanges) {
  configure("contracts: [{path: s}]");
  box.write("v1/o.json", kWide);
  box.write("v2/o.json", kNarrow);
  ASSERT_TRUE(ends(box.run({"sh", "-c", "ln -s v1 now && mkdir s && ln -s ../now/o.json s"}), 0));
  box.fork();
  ASSERT_TRUE(ends(box.run({"ln", "-sfn", "v2", "now"}), 0));
  EXPECT_TRUE(ends(check(), 1, {"value-refused"}));
  EXPECT_EQ(statuses(), (Statuses{{"now", "measured"}}));
}

TEST_F(Accounting, ASchemaIsNotMeasuredWhenItsDialectChanges) {
  configure("contracts: [{path: order.schema.json}]");
  change(R"({"$schema": "https://x.test/meta", "maxLength": 3})");
  box.write("meta.json", R"({"$id": "https://x.test/meta", "$vocabulary": {}})");
  box.fork();
  box.write("meta.json", R"({"$id": "https://x.test/meta"})");
  EXPECT_TRUE(ends(check(), 3, {"https://x.test/meta, which changed"}));
}

TEST_F(Accounting, AChangeToADefinitionThatNothingUsesIsNotCovered) {
  change(R"({"type": "object", "$defs": {"A": {"enum": [1, 2]}}})");
  box.fork();
  change(R"({"type": "object", "$defs": {"A": {"enum": [1]}}})");
  EXPECT_EQ(statuses(), (Statuses{{"order.schema.json", "uncovered"}}));
}

TEST_F(Accounting, ALedgerIsMeasuredAgainWhenWhatItImportsChanges) {
  configure("contracts: [{path: 'codes.ts#ALL'}]");
  box.write("more.ts", R"(export const MORE = ["X_Y", "X_Z"];)");
  box.write("codes.ts", R"(import {MORE} from "./more"; export const ALL = ["A_B", ...MORE];)");
  box.fork();
  box.write("more.ts", R"(export const MORE = ["X_Y"];)");
  EXPECT_TRUE(ends(check(), 1, {"X_Z"}));
}

TEST_F(Accounting, ADependencysVersionCountsWhereverItIsPinned) {
  // Each text has `~` for the version of `dep`, and `%` for that of another package.
  const std::vector<std::pair<std::string, std::string>> pins{
      {"pnpm-workspace.yaml", "catalog: {dep: ~.0.0, other: %.0.0}"},
      {"pnpm-workspace.yaml", "overrides: {'a>dep@1': ~.0.0, 'dep>other': %.0.0}"},
      {"pnpm-lock.yaml", "packages:\n  dep@~.0.0: {}\n  '@s/other@%.0.0': {}\n"},
      {"pnpm-lock.yaml", "packages:\n  /dep/~.0.0: {}\n  /other/%.0.0: {}\n"},
      {"yarn.lock", "\"dep@*\":\n  version \"~.0.0\"\n\nother@*:\n  version \"%.0.0\"\n"},
      {"bun.lock", R"({"packages": {"dep": ["dep@~.0.0"], "other": ["other@%.0.0"],},})"},
      {"package-lock.json", R"({"packages": {"node_modules/dep": {"version": "~.0.0"},
                                             "node_modules/other": {"version": "%.0.0"}}})"}};
  change(R"({"$ref": "node_modules/dep/a.json"})");
  for (const auto& [file, text] : pins) {
    const auto pin = [&, &file = file, &text = text](char dep, char other) {
      std::string filled = text;
      std::ranges::replace(filled, '~', dep);
      std::ranges::replace(filled, '%', other);
      box.write(file, filled);
    };
    pin('1', '1');
    box.commit();
    pin('1', '2');
    EXPECT_TRUE(ends(check({"--base=HEAD"}), 0)) << text;
    pin('2', '1');
    EXPECT_TRUE(ends(check({"--base=HEAD"}), 3, {"changes its version"})) << text;
    box.remove(file);
  }
}

TEST_F(Accounting, MovingAPackagesFolderIsNoChange) {
  make_workspace();
  box.write("p/api/main.py", "a");
  configure("contracts: [{path: p/api/s}]");
  box.fork();
  box.git({"mv", "p/api", "p/core"});
  configure("contracts: [{path: p/core/s}]");
  EXPECT_TRUE(ends(check(), 0, {"PASS: level none\n"}));
  box.write("p/core/s/order.json", kNarrow);
  EXPECT_TRUE(ends(check(), 1, {"p/core/s/order.json", "value-refused"}));
}

TEST_F(Accounting, AServicesDescriptionMayMoveAndIsStillCompared) {
  configure("preset: service");
  box.write("api/pets.yaml", api_with("{$ref: pet.yaml}"));
  box.write("api/pet.yaml", "{type: object, properties: {id: {type: string}}, required: [id]}");
  box.fork();
  box.git({"mv", "api", "spec"});
  EXPECT_TRUE(ends(check(), 0));
  box.write("spec/pet.yaml", "{type: object, properties: {id: {type: string}}}");
  EXPECT_TRUE(ends(check(), 1, {"1 contract changed", "`id`"}));
}

TEST_F(Accounting, ATypeScriptPackagesTestsAndSettingsAreIrrelevant) {
  box.write("package.json", R"({"name": "api", "version": "1.2.0", "types": "src/index.ts"})");
  box.write("src/index.ts", "export const a = 1;");
  box.fork();
  for (const char* file : {"test/setup.ts", "vitest.config.ts", "examples/app.ts"}) {
    box.write(file, "export default 1;");
  }
  EXPECT_TRUE(ends(check({"--require-coverage"}), 0));
  box.write("src/fixtures/user.ts", "export default 1;");
  EXPECT_TRUE(ends(check({"--require-coverage"}), 3, {"src/fixtures/user.ts"}));
}

TEST_F(Accounting, APrivateServiceMayNeedANewerNode) {
  configure("preset: service");
  const auto need = [&](const std::string& range, const std::string& more) {
    box.write("package.json",
              R"({"name": "api", "engines": {"node": ")" + range + "\"}" + more + "}");
  };
  need(">=18", R"(, "private": true)");
  box.fork();
  need(">=22", R"(, "private": true)");
  EXPECT_TRUE(ends(check(), 0));
  need(">=22", "");
  EXPECT_TRUE(ends(check(), 1, {"engine-narrowed"}));
}

TEST_F(Accounting, ANewPackageNeedsAChangesetOfAnyLevel) {
  make_workspace();
  box.fork();
  box.write("p/new/package.json", R"({"name": "new", "version": "0.0.0"})");
  box.write("p/new/order.schema.json", kWide);
  EXPECT_TRUE(ends(check(), 1, {"changeset-missing"}));
  box.write(".changeset/new.md", "---\nnew: patch\n---\n\nA first release.\n");
  EXPECT_TRUE(ends(check(), 0));
}

TEST_F(Accounting, NoEditOfTheConfigurationExcusesABreak) {
  make_workspace();
  box.write("wide.txt", kWide);
  box.write("narrow.txt", kNarrow);
  const std::vector<std::pair<std::string, std::string>> edits{
      {"contracts: [{path: p/api/s}]", "contracts: [{path: p/api/s, package: web}]"},
      {"contracts: [{path: p/api/s}]", "contracts: [{path: p/api/s, role: output}]"},
      {"contracts: [{path: p/api/s}]", "contracts: [{path: p/api/s, exclude: ['**/order.json']}]"},
      {"contracts: [{path: p/api/s}]", "contracts: [{path: p/api/s, baseline: p/api}]"},
      {"contracts: [{path: p/api/s}]", "discover: false"},
      {"discover: true", "irrelevant: [p]"},
      {"discover: true", "contracts: [{path: p/api/s, role: output}]\ndiscover: true"},
      {"contracts: [{path: p/api/o.json, generate: cp wide.txt p/api/o.json}]",
       "contracts: [{path: p/api/o.json, generate: cp narrow.txt p/api/o.json}]"}};
  for (const auto& [before, after] : edits) {
    configure(before);
    box.write("p/api/s/order.json", kWide);
    box.commit();
    configure(after);
    box.write("p/api/s/order.json", kNarrow);
    EXPECT_TRUE(ends(check({"--base=HEAD"}), 1, {"api needs a major", "config-changed"})) << after;
  }
}

TEST_F(Accounting, HandingAContractToAPrivatePackageBreaksEvenIfItIsUnchanged) {
  make_workspace();
  configure("contracts: [{path: p/api/s}]");
  box.fork();
  configure("contracts: [{path: p/api/s, package: web}]");
  EXPECT_TRUE(ends(check(), 1, {"contract-moved"}));
}

TEST_F(Accounting, ABranchCannotRewriteACommittedBaseline) {
  configure("contracts: [{path: order.schema.json, baseline: released}]");
  box.write("released/order.schema.json", box.read("order.schema.json"));
  box.fork();
  change(kNarrow);
  box.write("released/order.schema.json", kNarrow);
  EXPECT_TRUE(ends(check(), 1, {"value-refused"}));
}

TEST_F(Accounting, InitCoversLaterPackagesAndNamesThoseWithNoContract) {
  make_workspace();
  box.write("p/bare/package.json", R"({"name": "bare", "version": "1.0.0"})");
  box.write("p/api/openapi.yaml", api_with("{$ref: models/pet.yaml}"));
  box.write("p/api/models/pet.yaml", "type: object\nproperties: {name: {type: string}}\n");
  box.commit();
  const Value report = box.report({"init"}).json();
  EXPECT_EQ(report["without_contract"], json(R"(["bare"])"));
  EXPECT_NE(box.read("semproof.yaml").find("p/api/s\n"), std::string::npos);
  EXPECT_EQ(box.read("semproof.yaml").find("models"), std::string::npos);
  box.write("p/late/package.json", R"({"name": "late", "version": "1.0.0"})");
  box.write("p/late/a.schema.json", kWide);
  box.fork();
  box.write("p/late/a.schema.json", kNarrow);
  EXPECT_TRUE(ends(check(), 1, {"late needs a major"}));
}

TEST_F(Accounting, ADiffOfFoldersAccountsForEveryFileThatDiffers) {
  for (const std::string side : {"a", "b"}) {
    box.write(side + "/order.json", side == "a" ? kNarrow : kWide);
    box.write(side + "/main.py", side);
    box.write(side + "/same.py", "same");
  }
  EXPECT_EQ(box.report({"diff", "a", "b"}).json()["coverage"].items().size(), 2U);
  EXPECT_TRUE(ends(box.run_semproof({"diff", "a", "b"}), 0, {"1 file not covered"}));
  EXPECT_TRUE(ends(box.run_semproof({"diff", "a", "b", "--require-coverage"}), 3, {"main.py"}));
  EXPECT_TRUE(
      ends(box.run_semproof({"diff", "a", "b", "--require-coverage", "--exclude=*.py"}), 0));
}

TEST_F(Accounting, ValidateAndDiffAgreeOnWhereAReferenceLeads) {
  for (const std::string side : {"a", "b"}) {
    box.write(side + "/order.schema.json", R"({"$ref": "https://x.test/money"})");
    box.write(side + "/lib/m.json", R"({"$id": "http://x.test/money", "enum": [1)" +
                                        std::string(side == "a" ? ", 2]}" : "]}"));
  }
  box.write("two.json", "2");
  EXPECT_TRUE(ends(
      box.run_semproof({"validate", "-s", "b/order.schema.json", "--resolve", "b/lib", "two.json"}),
      1));
  const Value report = box.report({"diff", "a", "b"}).json();
  EXPECT_EQ(report["subjects"].items().back()["name"].as_string(), "order.schema.json");
  EXPECT_EQ(report["subjects"].items().back()["narrows"], Value::boolean(true));
}

}  // namespace
}  // namespace semproof::testing
