// Which files `check` reads, and what it says of those that it does not.

#include "tests/gates/check/fixture.h"

namespace semproof::testing {
namespace {

std::string money(const std::string& values) {
  return R"({"$id": "https://example.com/money", "enum": [)" + values + "]}";
}

/// Too many keys of its own to be picked out of a folder.
std::string annotated(const std::string& type) {
  return R"({"name": "a", "owner": "b", "team": "c", "type": ")" + type + R"("})";
}

TEST_F(Check, AReferenceByIdReachesOtherEntries) {
  configure("contracts: [{path: in}, {path: out, role: output}]");
  box.write("in/shared.json", money("1"));
  box.write("money.json", money("7"));
  box.write("out/bill.json", R"({"$ref": "https://example.com/money"})");
  box.fork();
  box.write("in/shared.json", money("1, 2"));
  declare("minor");
  EXPECT_TRUE(ends(check(), 1, {"level-understated"}));
}

TEST_F(Check, AReferenceByIdReachesFilesOfNoEntryUnlessTheyDisagree) {
  configure("contracts: [{path: order.schema.json}]");
  change(R"({"$ref": "https://example.com/money"})");
  box.write("lib/shared.json", money("1, 2"));
  box.fork();
  box.write("lib/shared.json", money("1"));
  declare("minor");
  EXPECT_TRUE(ends(check(), 1, {"value-refused"}));
  box.write("copy/shared.json", money("7"));
  EXPECT_TRUE(ends(check(), 3, {"declared by copy/shared.json"}));
  box.write("lib/shared.json", money("1, 2"));
  box.commit();
  box.write("notes.txt", "unrelated");
  EXPECT_TRUE(ends(check({"--base=HEAD"}), 0));
}

TEST_F(Check, AChangeInsideABundleOrAFixtureIsNotLostToItsReferrers) {
  configure("contracts: [{path: order.schema.json}]");
  change(R"({"$ref": "https://example.com/money"})");
  box.write("fixtures/a.json", money("1, 2"));
  box.fork();
  declare("minor");
  box.write("fixtures/a.json", money("1"));
  EXPECT_TRUE(ends(check(), 1, {"value-refused"}));
  box.write("fixtures/a.json", R"({"$defs": {"a": )" + money("1") + "}}");
  EXPECT_TRUE(ends(check(), 3, {"declared inside fixtures/a.json"}));
}

TEST_F(Check, AReferenceFollowsAWorkspaceLink) {
  box.write("package.json", R"({"name": "root", "private": true, "workspaces": ["p/*"]})");
  box.write("p/api/package.json", R"({"name": "api", "version": "1.0.0"})");
  box.write("p/base/package.json", R"({"name": "@s/base", "version": "1.0.0"})");
  box.write("p/api/a.json", R"({"$ref": "../../node_modules/@s/base/a.json"})");
  box.write("p/base/a.json", R"({"$ref": "state"})");
  box.write("p/base/state", kWide);
  configure("contracts: [{path: p/api/a.json}]");
  box.fork();
  box.write("p/base/state", kNarrow);
  declare("minor");
  EXPECT_TRUE(ends(check(), 1, {"value-refused"}));
}

TEST_F(Check, ABaselineCannotVouchForAnotherPackagesFile) {
  box.write("package.json", R"({"name": "root", "private": true, "workspaces": ["p/*"]})");
  box.write("p/api/package.json", R"({"name": "api", "version": "1.0.0"})");
  box.write("p/base/package.json", R"({"name": "base", "version": "1.0.0"})");
  configure("contracts: [{path: p/api/a.json, baseline: released}]");
  box.write("p/base/a.json", money("1, 2"));
  box.fork();
  box.write("p/base/a.json", money("1"));
  for (const std::string target : {"https://example.com/money", "../../node_modules/base/a.json"}) {
    box.write("p/api/a.json", R"({"$ref": ")" + target + R"("})");
    box.write("released/a.json", box.read("p/api/a.json"));
    EXPECT_TRUE(ends(check(), 3, {"which no baseline holds"})) << target;
  }
}

TEST_F(Check, AnInstalledSchemaCountsAsUnchangedUntilItsVersionDoes) {
  const auto require = [&](const std::string& range) {
    box.write("package.json", R"({"name": "api", "version": "1.2.0", "dependencies": {"dep": ")" +
                                  range + R"("}})");
  };
  require("1");
  box.write(".gitignore", "node_modules");
  box.write("node_modules/dep/a.json", kWide);
  change(R"({"$ref": "node_modules/dep/a.json"})");
  box.fork();
  box.write("notes.txt", "unrelated");
  EXPECT_TRUE(ends(check(), 0, {"contract-warning"}));
  require("2");
  EXPECT_TRUE(ends(check(), 3, {"changes its version"}));
}

TEST_F(Check, ANamedFileIsMeasuredOrSaidNotToBe) {
  configure("contracts: [{path: [a.json, b.json]}]");
  box.write("a.json", annotated("string"));
  box.write("b.json", R"({"colour": "red"})");
  box.fork();
  declare("minor");
  box.write("b.json", R"({"colour": "blue"})");
  EXPECT_TRUE(ends(check(), 3, {"b.json changed", "`kind`"}));
  box.write("a.json", annotated("number"));
  EXPECT_TRUE(ends(check(), 1, {"level-understated"}));
}

TEST_F(Check, InAFolderDataPassesAndAPossibleContractDoesNot) {
  configure("contracts: [{path: s}]");
  box.write("s/a.json", annotated("string"));
  box.write("s/data.json", annotated("parcel"));
  box.write("s/b.json5", "// A comment.\n{type: 'string', enum: ['a', 'b']}");
  box.fork();
  box.write("s/data.json", annotated("letter"));
  box.write("s/more.json", R"({"a": 1, "b": 2, "required": true, "properties": {"c": "red"}})");
  box.write("s/fixtures/field.json", annotated("string"));
  box.write("s/Makefile", "openapi:\n\tgenerate: all: now\n");
  box.write("s/a.json.orig", kWide);
  box.write("s/LICENSE", "Take it: all of it: now.");
  EXPECT_TRUE(ends(check(), 0, {"s/data.json"}));
  box.write("s/a.json", annotated("number"));
  EXPECT_TRUE(ends(check(), 3, {"s/a.json changed"}));
  box.write("s/b.json5", "// A comment.\n{type: 'string', enum: ['a']}");
  EXPECT_TRUE(ends(check(), 1, {"s/b.json5", "value-refused"}));
}

TEST_F(Check, AnUnusualExtensionHidesNoChange) {
  configure("contracts: [{path: [order.schema.json, s]}]");
  const std::vector<std::string> names{"s/a.schema", "s/b.jsonschema", "s/c.json5", "s/d.v1"};
  for (const std::string& name : names) {
    box.write(name, kWide);
  }
  box.fork();
  declare("minor");
  for (const std::string& name : names) {
    box.write(name, kNarrow);
    EXPECT_TRUE(ends(check(), 1, {name, "value-refused"}));
    box.write(name, kWide);
  }
}

TEST_F(Check, AnUnusualExtensionHidesNothingInBuiltFilesOrBehindAReference) {
  configure("contracts: [{path: out, generate: 'cp -r s out'}, {path: 't/*.jsd'}]");
  box.write("s/a.json", kWide);
  box.write("s/b.jsd", kWide);
  box.write("t/a.jsd", R"({"$ref": "../order.schema.json"})");
  box.fork();
  declare("minor");
  EXPECT_TRUE(ends(check(), 0));
  box.write("s/b.jsd", kNarrow);
  EXPECT_TRUE(ends(check(), 1, {"out/b.jsd"}));
  box.write("s/b.jsd", kWide);
  change(kNarrow);
  EXPECT_TRUE(ends(check(), 1, {"value-refused"}));
}

TEST_F(Check, AChangedContractOfNoEntryIsNamed) {
  configure("contracts: [{path: order.schema.json}]");
  box.fork();
  EXPECT_TRUE(ends(check(), 0, {"the base is the current commit"}));
  box.write("new/bill.json", kWide);
  EXPECT_TRUE(ends(check(), 0, {"not named under `contracts`: new/bill.json"}));
}

}  // namespace
}  // namespace semproof::testing
